import { gaussianBlur, gaussianKernel } from '@trefoil/convolution';
import { Command } from 'commander';
import { examples, parseInteger, parseNumber } from '../compute/options.js';
import { type FilterFlags, filterImage, withFilterFlags } from '../image/filter.js';

interface BlurFlags extends FilterFlags {
  sigma: number;
  radius?: number;
}

async function blur(path: string, flags: BlurFlags): Promise<void> {
  const { sigma, radius } = flags;
  // Refuses a bad sigma or radius before the image is read.
  gaussianKernel(sigma, radius);
  await filterImage(path, flags, {
    run: (image, options) => gaussianBlur(image, { sigma, radius, ...options }),
    expect: ({ expectBlur }, image, settings) => expectBlur(image, { sigma, radius, ...settings }),
  });
}

export function blurCommand(): Command {
  const command = new Command('blur')
    .description('Blur an image with a Gaussian')
    .requiredOption('--sigma <pixels>', 'the standard deviation', parseNumber)
    .option('--radius <pixels>', 'where the kernel ends (default: 4 sigma, rounded)', parseInteger);
  return withFilterFlags(command)
    .addHelpText(
      ...examples(
        'blur photo.jpg --sigma 2.5 -o soft.png',
        'blur scan.tif --sigma 1 --border reflect --output-type f32 -o smooth.npy',
        'blur logo.png --sigma 4 --backend all -o logo.png',
      ),
    )
    .action(blur);
}
