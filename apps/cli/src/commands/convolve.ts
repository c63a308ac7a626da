import { convolve } from '@trefoil/convolution';
import { refusal } from '@trefoil/core/internal';
import { Command } from 'commander';
import { examples, parseNumbers } from '../compute/options.js';
import { type FilterFlags, filterImage, withFilterFlags } from '../image/filter.js';
import type { OutputPlan } from '../image/plan.js';

interface ConvolveFlags extends FilterFlags {
  kernelX?: number[];
  kernelY?: number[];
}

/** A gain this near 1 moves no 16-bit sample by half a level. */
const UNIT_GAIN_SLACK = 0.5 / 65535;

function notesOn({ image, maxval }: OutputPlan, { kernelX = [1], kernelY = [1] }: ConvolveFlags): string[] {
  const sum = (taps: number[]): number => taps.reduce((total, tap) => total + tap);
  const gain = sum(kernelX) * sum(kernelY);
  const notes: string[] = [];
  if (
    maxval !== undefined &&
    (gain > 1 + UNIT_GAIN_SLACK || [...kernelX, ...kernelY].some((tap) => tap < 0))
  ) {
    notes.push(`any result outside 0..${maxval} is clamped; a .npy with --output-type f32 keeps it`);
  }
  if (image.alpha && Math.abs(gain - 1) > UNIT_GAIN_SLACK) {
    notes.push('alpha is filtered like any channel, and these taps do not sum to 1, so opacity changes');
  }
  return notes;
}

async function convolveFile(path: string, flags: ConvolveFlags): Promise<void> {
  const { kernelX, kernelY } = flags;
  if (!kernelX && !kernelY) throw refusal('give --kernel-x, --kernel-y or both');
  await filterImage(path, flags, {
    run: (image, options) => convolve(image, { kernelX, kernelY, ...options }),
    expect: ({ expectConvolution }, image, settings) =>
      expectConvolution(image, { kernelX, kernelY, ...settings }),
    notes: (plan) => notesOn(plan, flags),
  });
}

export function convolveCommand(): Command {
  const command = new Command('convolve')
    .description('Convolve an image with a kernel for each axis')
    .option('--kernel-x <taps>', 'along rows, such as -1,0.5,1/16; not normalised', parseNumbers)
    .option('--kernel-y <taps>', 'along columns; an axis without a kernel is left as it is', parseNumbers);
  return withFilterFlags(command)
    .addHelpText(
      ...examples(
        'convolve photo.png --kernel-x 1/4,1/2,1/4 --kernel-y 1/4,1/2,1/4 -o soft.png',
        'convolve scan.pgm --kernel-x -1,0,1 --kernel-y 1,2,1 --output-type f32 -o edges.npy',
      ),
    )
    .action(convolveFile);
}
