// The flags that say how to read an image.

import { DEFAULT_MAX_PIXELS } from '@trefoil/formats';
import type { Command } from 'commander';
import { atLeast, parseInteger } from '../compute/options.js';
import { withNpzFlags } from '../files/npz-file.js';

export function withPixelLimit(command: Command): Command {
  return command.option(
    '--max-pixels <n>',
    `refuse an image with more pixels (default: ${DEFAULT_MAX_PIXELS})`,
    atLeast(1, parseInteger),
  );
}

export function withImageInput(command: Command): Command {
  return withNpzFlags(withPixelLimit(command))
    .argument('<in>', 'PNG, JPEG, WebP, TIFF, Netpbm, PFM, .npy or .npz; - for standard input')
    .option('--alpha', 'the last of 2 or 4 channels is alpha, though the file does not say so');
}
