import { progress } from './output.js';

const REDRAW_MS = 100;
const BAR_COLUMNS = 24;

function showBytes(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.floor(bytes / 2 ** 20)} MiB` : `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}

/** Gives a function to call with the bytes done. Only a terminal gets a bar, and only once the work has taken a while. */
export function progressBar(label: string, total: number | undefined): (done: number) => void {
  const start = performance.now();
  let drawn = start;
  return (done) => {
    const now = performance.now();
    if (!process.stderr.isTTY || now - drawn < REDRAW_MS) return;
    drawn = now;
    const rate = `${showBytes((1000 * done) / (now - start))}/s`;
    if (!total) {
      progress(`${label} ${showBytes(done)}, ${rate}`);
      return;
    }
    const share = Math.min(done / total, 1);
    const bar = '█'.repeat(Math.floor(share * BAR_COLUMNS)).padEnd(BAR_COLUMNS, '░');
    progress(`${label} ${bar} ${Math.floor(100 * share)}% of ${showBytes(total)}, ${rate}`);
  };
}
