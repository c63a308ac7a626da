import { type Family, FLUSHING, keepingBits } from './recipe.js';

export const families: readonly Family[] = [
  {
    base: 'convolve-columns-first.js',
    correct: [
      { name: 'columns-first', about: 'Columns and then rows, rounding every product and sum.' },
      {
        name: 'fused',
        about: 'A product is not rounded before it is added.',
        edits: [['round(padded[i + j] * taps[last - j])', 'padded[i + j] * taps[last - j]']],
      },
      {
        name: 'flushed',
        about: 'Flushes subnormal pixels, taps, products and sums to zero.',
        edits: [
          ['Math.fround', FLUSHING],
          ['source[line * lineStep + at * step]', 'round(source[line * lineStep + at * step])'],
          ['  const halfway', '  taps = taps.map(round);\n  const halfway'],
        ],
      },
      {
        name: 'folded',
        about: 'With symmetric taps, adds the two pixels of a tap before multiplying.',
        edits: [
          [
            'const last = 2 * radius;',
            'const last = 2 * radius;\n  const isSymmetric = taps.every((tap, j) => tap === taps[last - j]);',
          ],
          [
            'let total = 0;',
            `let total = isSymmetric ? round(padded[i + radius] * taps[radius]) : 0;
      if (isSymmetric) {
        for (let j = 0; j < radius; j++)
          total = round(total + round(round(padded[i + j] + padded[i + last - j]) * taps[j]));
      } else`,
          ],
        ],
      },
    ],
    wrong: [
      {
        name: 'unflipped',
        about: 'The taps are not reversed.',
        edits: [['taps[last - j]', 'taps[j]']],
      },
      {
        name: 'wrapped',
        about: 'The border wraps round.',
        edits: [['Math.min(Math.max(i, 0), length - 1)', '((i % length) + length) % length']],
      },
      {
        name: 'swapped-sides',
        about: 'Width and height have changed places.',
        edits: [['{ image, taps, width, height }', '{ image, taps, width: height, height: width }']],
      },
      {
        name: 'narrow-halfway',
        about: 'The image between the passes has 16 bits of precision.',
        edits: [['height, width, 1)', `height, width, 1).map(${keepingBits(16)})`]],
      },
      {
        name: 'cached-taps',
        about: 'Taps are uploaded again only when their number changes.',
        edits: [
          ['const round', 'let uploaded;\nconst round'],
          [
            '  const halfway',
            '  if (uploaded?.length !== taps.length) uploaded = taps;\n  taps = uploaded;\n  const halfway',
          ],
        ],
      },
      {
        name: 'folded-by-ends',
        about: 'Taps count as symmetric if the two at the ends are equal.',
        edits: [
          [
            'const last = 2 * radius;',
            'const last = 2 * radius;\n  const isSymmetric = taps[0] === taps[last];',
          ],
          [
            'let total = 0;',
            `let total = isSymmetric ? round(padded[i + radius] * taps[radius]) : 0;
      if (isSymmetric) {
        for (let j = 0; j < radius; j++)
          total = round(total + round(round(padded[i + j] + padded[i + last - j]) * taps[j]));
      } else`,
          ],
        ],
      },
    ],
  },
  {
    base: 'convolve-direct.js',
    correct: [{ name: 'direct', about: 'One pass in 2D, with products of taps as weights.' }],
  },
  {
    base: 'convolve-tiled.wgsl',
    correct: [{ name: 'tiled', about: 'Stages rows in workgroup memory, and uses fma.' }],
    wrong: [
      {
        name: 'short-halo',
        about: 'The tile has room for a radius of 16.',
        edits: [['MAX_RADIUS = 64', 'MAX_RADIUS = 16']],
      },
      {
        name: 'flat-clamp',
        about: 'Rows are clamped to the image, so they run into their neighbours.',
        edits: [
          [
            'row + clamp(left + i - radius, 0, params.width - 1)',
            'clamp(row + left + i - radius, 0, params.width * params.height - 1)',
          ],
        ],
      },
      {
        name: 'whole-tiles',
        about: 'The number of tiles in a row is rounded down.',
        edits: [['(params.width + SIZE - 1) / SIZE', 'max(params.width / SIZE, 1)']],
      },
      {
        name: 'no-barrier',
        about: 'The tile is read before all of it is staged.',
        isRace: true,
        edits: [['    workgroupBarrier();\n    if', '    if']],
      },
    ],
  },
  {
    base: 'convolve-transposing.cu',
    correct: [{ name: 'transposing', about: 'One tiled kernel that transposes, run twice.' }],
    wrong: [
      {
        name: 'zero-border',
        about: 'Pixels beyond the border are zero.',
        edits: [
          [
            'source[line * length + min(max(left + i - radius, 0), length - 1)]',
            'unsigned(left + i - radius) < unsigned(length) ? source[line * length + left + i - radius] : 0.0f',
          ],
        ],
      },
      {
        name: 'square-only',
        about: 'The second pass takes the sides of the image before it was turned.',
        edits: [['turned.data, height, width', 'turned.data, width, height']],
      },
      {
        name: 'half-tile',
        about: 'The tile is staged in half precision.',
        edits: [
          ['constexpr int MAX_RADIUS', '#include <cuda_fp16.h>\n\nconstexpr int MAX_RADIUS'],
          ['__shared__ float', '__shared__ __half'],
          ['fmaf(staged[lane + j],', 'fmaf(__half2float(staged[lane + j]),'],
        ],
      },
    ],
  },
];
