// A GPU's subgroups keep so nearly in step that a missing barrier may never show. Delays are legal, and make it show.
import { nodesReachedFrom } from '@trefoil/wgsl';
import { extensionsOf, reflect } from './reflect.js';

/** Tickets go out in order of arrival, so a subgroup's are mostly alike. About half of the subgroups wait, some microseconds. */
function stallSource(hasSubgroups: boolean): string {
  const ticket = 'atomicAdd(&trefoil_ticket, 1u)';
  return `
var<workgroup> trefoil_ticket: atomic<u32>;
fn trefoil_stall() {
  // A shader with subgroup operations may count on their lanes staying together.
  var state = ((${hasSubgroups ? `subgroupBroadcastFirst(${ticket})` : ticket} >> 5u) + 1u) * 2654435761u;
  for (var steps = (state >> 31u) << 9u; steps > 0u; steps--) { state = (state ^ (state >> 15u)) * 2246822519u; }
  if (state == 0u) { atomicAdd(&trefoil_ticket, 1u); }
}`;
}

/** The shader with a stall at the start of each entry point and after each barrier. */
export function withStalls(source: string): string {
  const { entryPoints } = reflect(source);
  const starts = entryPoints.flatMap(({ body }) =>
    body.slice(0, 1).map(({ span }) => ({ at: span.start, text: 'trefoil_stall(); ' })),
  );
  const barriers = nodesReachedFrom(entryPoints).flatMap((node) =>
    node.kind === 'builtin' && node.name.endsWith('Barrier')
      ? { at: node.span.end, text: '; trefoil_stall()' }
      : [],
  );
  const stalled = [...starts, ...barriers]
    .sort((a, b) => b.at - a.at)
    .reduce((code, { at, text }) => code.slice(0, at) + text + code.slice(at), source);
  return stalled + stallSource(extensionsOf(source).includes('subgroups'));
}
