// The shaders to start from: the command's starters, and mistakes that people make, as edits to them.
const STARTERS = import.meta.glob<string>('../../../../cli/starters/wgsl/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** By job and name: text of the starter, and what takes its place. */
const MISTAKES: Record<string, Record<string, [from: string, to: string]> | undefined> = {
  sum: {
    'reads past the end': ['i < params.count', 'i <= params.count'],
    'the tree stops a step early': ['reach > 0', 'reach > 1'],
    'a barrier that some lanes skip': [
      '{ terms[lane] += terms[lane + reach]; }\n    workgroupBarrier();',
      '{\n      terms[lane] += terms[lane + reach];\n      workgroupBarrier();\n    }',
    ],
  },
  filter: {
    'keeps the threshold too': ['values[i] > params', 'values[i] >= params'],
    'compares by subtracting': ['values[i] > params.threshold', 'values[i] - params.threshold > 0'],
    'mixes signed and unsigned': ['threshold: i32', 'threshold: u32'],
  },
  bucketize: {
    'forgets the last offset': ['  if (lane == 0) { offsets[params.bucketCount] = params.count; }\n', ''],
    'at most 256 buckets': ['(params.bucketCount + SIZE - 1) / SIZE', '1u'],
    'an inclusive scan': ['before < lane', 'before <= lane'],
  },
  'bucket-max': {
    'starts from zero': ['fill(maxima, -2147483648)', 'fill(maxima, 0)'],
    'passes through f32': ['values[i]);', 'i32(f32(values[i])));'],
    'strides too far': ['groups.x * SIZE', 'groups.x * SIZE * 2'],
  },
  convolve: {
    'the border wraps round': [
      'clamp(position + params.radius - tap, 0, extent - 1)',
      '((position + params.radius - tap) % extent + extent) % extent',
    ],
    'the taps are not reversed': ['+ params.radius - tap', '- params.radius + tap'],
    'half precision between passes': ['halfway[pixel] = total', 'halfway[pixel] = quantizeToF16(total)'],
  },
  cg: {
    'stops too early': ['params.tolerance * params.tolerance', 'params.tolerance'],
    'divides by zero when b = 0': [
      'if (pq > 0) { alpha = total_of(rr_before(params.iteration), groups.x) / pq; }',
      'alpha = total_of(rr_before(params.iteration), groups.x) / pq;',
    ],
    'x is never cleared': ['    x[row] = 0;\n', ''],
  },
  segment: {
    'Manhattan distance': ['dot(difference, difference)', 'dot(abs(difference), vec3(1))'],
    'rows run into each other': ['(pixel + 1) % params.width != 0', 'pixel + 1 < area()'],
    'the finest round comes first': ['level < rounds / 2', 'level < 0'],
  },
  softmax: { 'the maximum starts from zero': ['var most = logits[start];', 'var most = 0.0;'] },
};

export const STARTER = 'Correct starter';

/** By name. */
export function examplesOf(job: string): Record<string, string> {
  // A checkout on Windows may have other line ends.
  const source = STARTERS[`../../../../cli/starters/wgsl/${job}.wgsl`]?.replaceAll('\r\n', '\n') ?? '';
  const broken = Object.entries(MISTAKES[job] ?? {}).map(([name, [from, to]]) => [
    `Broken: ${name}`,
    source.replace(from, to),
  ]);
  return { [STARTER]: source, ...Object.fromEntries(broken) };
}
