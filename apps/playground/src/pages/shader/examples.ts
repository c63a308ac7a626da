// The shaders to start from: the command's starters, and mistakes that people make, as edits to them.
import { NO_JOB } from './choices.js';
import anyShader from './no-job.wgsl?raw';

const STARTERS = import.meta.glob<string>('../../../../cli/starters/wgsl/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** By job and name: text of the starter, and what takes its place, once or more. */
const MISTAKES: Record<string, Record<string, string[]> | undefined> = {
  [NO_JOB]: {
    'Race: the tile is read too soon': ['+ id.x];\n    workgroupBarrier();', '+ id.x];'],
    'Race: the tile is refilled too soon': ['}\n    workgroupBarrier();', '}'],
    'Race: the wrong kind of barrier': ['workgroupBarrier', 'storageBarrier'],
    'Race: workgroups share their output': ['c[id.y * size + id.x]', 'c[own.y * TILE + own.x]'],
    'Broken: one step past the tile': ['k < TILE', 'k <= TILE'],
    'Broken: a loop that never ends': ['k++', 'k *= 2'],
  },
  sum: {
    'Race: no barrier in the tree': ['reach]; }\n    workgroupBarrier();', 'reach]; }'],
    'Race: a warp-synchronous tail': [
      '}\n    workgroupBarrier();',
      '}\n    if (reach > 32) { workgroupBarrier(); }',
    ],
    'Race: all workgroups write one partial sum': ['partials[group.x] = total', 'partials[0] += total'],
    'Broken: counts on subgroups of 32': [
      'struct Params',
      'enable subgroups;\n\nstruct Params',
      'terms[lane] = term;',
      'var total = term;\n  for (var step = 16u; step > 0; step /= 2) { total += subgroupShuffleXor(total, step); }\n  terms[lane] = select(0, total, lane % 32 == 0);',
    ],
    'Broken: reads past the end': ['i < params.count', 'i <= params.count'],
    'Broken: the tree stops a step early': ['reach > 0', 'reach > 1'],
    'Broken: a barrier that some lanes skip': [
      '{ terms[lane] += terms[lane + reach]; }\n    workgroupBarrier();',
      '{\n      terms[lane] += terms[lane + reach];\n      workgroupBarrier();\n    }',
    ],
  },
  filter: {
    'Broken: keeps the threshold too': ['values[i] > params', 'values[i] >= params'],
    'Broken: compares by subtracting': ['values[i] > params.threshold', 'values[i] - params.threshold > 0'],
    'Broken: mixes signed and unsigned': ['threshold: i32', 'threshold: u32'],
  },
  bucketize: {
    'Race: totals are read too soon': ['  workgroupBarrier();\n', ''],
    'Broken: forgets the last offset': [
      '  if (lane == 0) { offsets[params.bucketCount] = params.count; }\n',
      '',
    ],
    'Broken: at most 256 buckets': ['(params.bucketCount + SIZE - 1) / SIZE', '1u'],
    'Broken: an inclusive scan': ['before < lane', 'before <= lane'],
  },
  'bucket-max': {
    'Broken: starts from zero': ['fill(maxima, -2147483648)', 'fill(maxima, 0)'],
    'Broken: passes through f32': ['values[i]);', 'i32(f32(values[i])));'],
    'Broken: strides too far': ['groups.x * SIZE', 'groups.x * SIZE * 2'],
  },
  convolve: {
    'Broken: the border wraps round': [
      'clamp(position + params.radius - tap, 0, extent - 1)',
      '((position + params.radius - tap) % extent + extent) % extent',
    ],
    'Broken: the taps are not reversed': ['+ params.radius - tap', '- params.radius + tap'],
    'Broken: half precision between passes': [
      'halfway[pixel] = total',
      'halfway[pixel] = quantizeToF16(total)',
    ],
  },
  cg: {
    'Broken: stops too early': ['params.tolerance * params.tolerance', 'params.tolerance'],
    'Broken: divides by zero when b = 0': [
      'if (pq > 0) { alpha = total_of(rr_before(params.iteration), groups.x) / pq; }',
      'alpha = total_of(rr_before(params.iteration), groups.x) / pq;',
    ],
    'Broken: x is never cleared': ['    x[row] = 0;\n', ''],
  },
  segment: {
    'Broken: Manhattan distance': ['dot(difference, difference)', 'dot(abs(difference), vec3(1))'],
    'Broken: rows run into each other': ['(pixel + 1) % params.width != 0', 'pixel + 1 < area()'],
    'Broken: the finest round comes first': ['level < rounds / 2', 'level < 0'],
  },
  histogram: {
    'Race: counts are not atomic': [
      'array<atomic<u32>>',
      'array<u32>',
      'atomicAdd(&counts[keys[i]], 1);',
      'counts[keys[i]]++;',
    ],
  },
  softmax: { 'Broken: the maximum starts from zero': ['var most = logits[start];', 'var most = 0.0;'] },
};

export const STARTER = 'Correct starter';
/** For a first visit. */
export const FIRST_EXAMPLE = [NO_JOB, 'Race: the tile is read too soon'] as const;

function edited(source: string, [from, to, ...rest]: string[]): string {
  return from === undefined ? source : edited(source.replace(from, to), rest);
}

/** By name. */
export function examplesOf(job: string): Record<string, string> {
  const file = job === NO_JOB ? anyShader : STARTERS[`../../../../cli/starters/wgsl/${job}.wgsl`];
  // A checkout on Windows may have other line ends.
  const source = file?.replaceAll('\r\n', '\n') ?? '';
  const broken = Object.entries(MISTAKES[job] ?? {}).map(([name, edits]) => [name, edited(source, edits)]);
  return { [STARTER]: source, ...Object.fromEntries(broken) };
}
