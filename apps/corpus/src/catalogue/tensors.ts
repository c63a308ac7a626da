// Ports of the jobs of @trefoil/tensor-contracts. Most are the command's starters, and changes to them.
import type { Edit, Family, Recipe } from './recipe.js';

const port = (name: string, about: string, ...edits: Edit[]): Recipe => ({ name, about, edits });

function starter(job: string, ...wrong: Recipe[]): Family {
  return { base: `starters/wgsl/${job}.wgsl`, correct: [port('starter', "The command's starter.")], wrong };
}

export const families: Readonly<Record<string, readonly Family[]>> = {
  scan: [
    starter(
      'scan',
      port('short-runs', 'The length of a run is rounded down.', [
        '(params.count + RUNS - 1) / RUNS',
        'max(1, params.count / RUNS)',
      ]),
      port('saturates', 'The total of the runs stops at 2^32 − 1.', [
        'total += own;',
        'total = max(total, total + own);',
      ]),
    ),
  ],
  sort: [
    starter(
      'sort',
      port('signed', 'The top bit is taken as a sign.', [
        'extractBits(key,',
        'extractBits(key ^ 0x80000000,',
      ]),
      port('unstable', 'A run is scattered from its end.', [
        'let pair = pair_at(i);',
        'let pair = pair_at(start_of(id.x) + start_of(id.x + 1) - 1 - i);',
      ]),
    ),
  ],
  histogram: [
    starter(
      'histogram',
      port('uncleared', 'The counts are not cleared.', ['// trefoil: fill(counts, 0)\n', '']),
      port('twelve-bits', 'Keys are taken to have 12 bits.', ['counts[keys[i]]', 'counts[keys[i] & 4095]']),
    ),
  ],
  'row-sum': [
    starter(
      'row-sum',
      port('half-total', 'Each term is rounded to f16 precision.', [
        'total += values[i]',
        'total += bitcast<f32>(bitcast<u32>(values[i]) & 0xffffe000)',
      ]),
      port('one-turn', 'Only 65,536 rows are done.', ['row < params.rows', 'row < min(params.rows, 65536)']),
    ),
  ],
  argmax: [
    starter(
      'argmax',
      port('last-tie', 'The last of ties wins.', ['values[i] > values[best]', 'values[i] >= values[best]']),
      port('floor', 'Values below −1e9 never win.', [
        'values[i] > values[best]',
        'values[i] > max(values[best], -1e9)',
      ]),
    ),
  ],
  softmax: [
    starter(
      'softmax',
      port('from-zero', 'The maximum starts from 0.', ['var most = logits[start];', 'var most = 0.0;']),
      port('guarded-sum', 'The sum has an epsilon.', ['var total = 0.0;', 'var total = 1e-4;']),
    ),
    {
      base: 'softmax-warps.cu',
      correct: [port('warps', 'Shuffles, strides and fast intrinsics.')],
      wrong: [
        port('no-sync', 'The warps do not wait for each other.', ['  __syncthreads();\n', '']),
        port('input-stride', "The output is laid out by the input's stride.", [
          'blockIdx.x * outStride',
          'blockIdx.x * inStride',
        ]),
      ],
    },
    {
      base: 'softmax-triton.py',
      correct: [port('triton', 'An online softmax in Triton.')],
      wrong: [port('zero-padding', 'Masked lanes load 0.', ['other=-float("inf")', 'other=0.0'])],
    },
  ],
  'rms-norm': [
    starter('rms-norm', port('fixed-epsilon', 'Epsilon is always 1e-6.', ['+ params.epsilon', '+ 1e-6'])),
    {
      base: 'rms-norm-strided.wgsl',
      correct: [port('strided', 'Its own names, offsets and strides.')],
      wrong: [
        port('source-offset', "The source's offset is used for the destination.", [
          'view.out_offset +',
          'view.in_offset +',
        ]),
      ],
    },
  ],
  'layer-norm': [
    starter(
      'layer-norm',
      port(
        'one-pass',
        'The variance is the mean square less the squared mean.',
        ['(values[i] - mean) * (values[i] - mean)', 'values[i] * values[i]'],
        ['squares / f32(params.columns) +', 'max(0, squares / f32(params.columns) - mean * mean) +'],
      ),
      port('unbiased', 'The variance is over one less than the columns.', [
        'squares / f32(params.columns)',
        'squares / f32(max(1, params.columns - 1))',
      ]),
    ),
  ],
  matmul: [
    starter(
      'matmul',
      port('square', 'b is indexed as if it were square.', ['inner * params.n', 'inner * params.k']),
    ),
    {
      base: 'matmul-tiles.cu',
      correct: [port('tiles', 'Tiles in shared memory, from a template.')],
      wrong: [
        port('one-sync', 'A tile is overwritten while it is read.', [
          '    __syncthreads();  // before the next tiles\n',
          '',
        ]),
        port('unguarded-load', 'Rows past the end are loaded, and not used.', [
          'row < m && start + x < k',
          'start + x < k',
        ]),
      ],
    },
    {
      base: 'matmul-stream.py',
      correct: [port('stream', 'It works on a side stream.')],
      wrong: [
        port('tf32', 'It allows TF32.', [
          'def matmul',
          'torch.backends.cuda.matmul.allow_tf32 = True\n\n\ndef matmul',
        ]),
        port(
          'by-address',
          "It keeps results by the inputs' addresses.",
          ['def matmul(a, b):', 'def matmul(a, b, kept={}):'],
          ['return a @ b', 'return kept.setdefault((a.data_ptr(), a.shape, b.shape), a @ b)'],
        ),
      ],
    },
  ],
  transpose: [
    starter(
      'transpose',
      port('square', 'Rows and columns are taken to be as many.', [
        'i % params.rows * params.columns',
        'i % params.rows * params.rows',
      ]),
    ),
  ],
};
