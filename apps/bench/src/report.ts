import type { Row, Timing } from './measurement.js';

export interface RatedRow extends Row {
  /** Our speed over the peer's. */
  ratio?: number;
  met?: boolean;
}

export function rate(row: Row): RatedRow {
  const { ours, peer, target, targetMs } = row;
  const ratio = peer && peer.medianMs / ours.medianMs;
  if (targetMs !== undefined) return { ...row, ratio, met: ours.medianMs <= targetMs };
  return { ...row, ratio, met: ratio === undefined || target === undefined ? undefined : ratio >= target };
}

function formatTiming({ medianMs, spreadMs }: Timing): string {
  const [scale, unit, digits] = medianMs < 1 ? [1000, 'µs', 1] : [1, 'ms', 2];
  const [median, low, high] = [medianMs, ...spreadMs].map((ms) => (ms * scale).toFixed(digits));
  return `${median} ${unit} (${low}–${high})`;
}

function formatLimit(ms: number): string {
  return ms < 1 ? `${1000 * ms} µs` : `${ms} ms`;
}

/** A Markdown table of medians, with the quartiles in brackets. */
export function formatTable(rows: readonly RatedRow[]): string {
  const lines = rows.map(({ job, bytes, ours, peer, ratio, target, targetMs, met, notes }) => [
    notes ? `${job}; ${notes}` : job,
    formatTiming(ours),
    bytes === undefined ? '' : (bytes / ours.medianMs / 1e6).toFixed(1),
    peer ? `${peer.name}: ${formatTiming(peer)}` : '',
    ratio === undefined ? '' : `${ratio.toFixed(3)}×`,
    met === undefined ? '' : `${targetMs ? formatLimit(targetMs) : `${target}×`} ${met ? 'met' : 'MISSED'}`,
  ]);
  const header = ['Job', 'Trefoil', 'GB/s', 'Peer', 'Speed', 'Target'];
  return [header, header.map(() => '---'), ...lines].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
