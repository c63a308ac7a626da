// What blur and convolve share: their flags, and the way from one image file to another.
import { BORDERS, type Border } from '@trefoil/convolution';
import type * as Oracle from '@trefoil/convolution/oracle';
import { type Image, type Options, PIXEL_TYPES, type PixelType } from '@trefoil/core';
import { type Command, Option } from 'commander';
import { compute } from '../compute/compute.js';
import { type ComputeFlags, withComputeFlags } from '../compute/options.js';
import { noteAbout } from '../files/read.js';
import { note } from '../show/output.js';
import { withImageInput } from './flags.js';
import { type OutputPlan, planOutput } from './plan.js';
import { readImage } from './read.js';
import type { ReadOptions } from './types.js';
import { checkImagePath, writeImage } from './write.js';

export interface FilterFlags extends ComputeFlags, ReadOptions {
  output: string;
  outputType?: PixelType;
  border: Border;
}

interface Settings {
  border: Border;
  outputType: PixelType;
}

export interface Filter {
  run(image: Image, options: Settings & Options): Promise<Required<Image>>;
  /** The oracle is passed in, since it is loaded only under `all`. */
  expect(oracle: typeof Oracle, image: Image, settings: Settings): Oracle.ImageExpectation;
  /** What this filter may lose on its way into that output. */
  notes?(plan: OutputPlan): string[];
}

export function withFilterFlags(command: Command): Command {
  command
    .requiredOption(
      '-o, --output <file>',
      'by extension: .png .jpg .webp .tif .pbm .pgm .ppm .pnm .pam .pfm or .npy',
    )
    .addOption(
      new Option('--border <name>', 'what lies outside the image').choices(BORDERS).default('nearest'),
    )
    .addOption(
      new Option('--output-type <type>', "the samples' type (default: the input's)").choices(PIXEL_TYPES),
    );
  return withComputeFlags(withImageInput(command), 'auto');
}

export async function filterImage(path: string, flags: FilterFlags, filter: Filter): Promise<void> {
  const { output, border } = flags;
  await checkImagePath(output);
  const source = await readImage(path, flags);
  const plan = planOutput(source, output, flags.outputType);
  const settings = { border, outputType: plan.type };
  await compute<Required<Image>>(
    {
      run: (where) => filter.run(plan.image, { ...settings, ...where }),
      async createJudge() {
        const oracle = await import('@trefoil/convolution/oracle');
        const expectation = filter.expect(oracle, plan.image, settings);
        return (result) => oracle.judgeImage(expectation, result);
      },
      async save(result) {
        await writeImage(output, result, { ...source, maxval: plan.maxval });
        // Only now, so that a failure is one line.
        noteAbout(path, source.notes);
        if (source.noDataPixels)
          noteAbout(path, [
            'its no-data pixels are filtered like any others, and the output does not mark them',
          ]);
        for (const line of [...plan.notes, ...(filter.notes?.(plan) ?? [])]) note(`${output}: ${line}`);
      },
      fields: ({ width, height, channels }) => ({ width, height, channels, type: plan.type, output }),
      describe: ({ width, height, channels }) => `${output}: ${width} × ${height} × ${channels} ${plan.type}`,
    },
    flags,
  );
}
