import { createHash } from 'node:crypto';
import type { Image } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import {
  type Connectivity,
  type Cut,
  type CutOptions,
  type SegmentationTree,
  segmentGraph,
  segmentImage,
  stepOf,
} from '@trefoil/segmentation-tree';
import { Command, InvalidArgumentError, Option } from 'commander';
import { compute } from '../compute/compute.js';
import {
  atLeast,
  type ComputeFlags,
  examples,
  parseInteger,
  parseNumber,
  withComputeFlags,
} from '../compute/options.js';
import { nameOf, noteAbout } from '../files/read.js';
import { withImageInput } from '../image/flags.js';
import { STYLES, type Style } from '../image/paint.js';
import { readImage } from '../image/read.js';
import { prepareCutOutput } from '../image/segments.js';
import { graphOfRest, pixelsToSetAside, spreadCut } from '../image/set-aside.js';
import type { ReadOptions } from '../image/types.js';
import { checkImagePath } from '../image/write.js';
import { note, progress } from '../show/output.js';

interface SegmentFlags extends ComputeFlags, ReadOptions, CutOptions {
  level?: number;
  connectivity: Connectivity;
  style?: Style;
  output?: string;
}

const USUAL_REGIONS = 16;

function parseConnectivity(text: string): Connectivity {
  if (text !== '4' && text !== '8') throw new InvalidArgumentError('It must be 4 or 8.');
  return Number(text) as Connectivity;
}

function cutOf(tree: SegmentationTree, { level, threshold, regions, minSize }: SegmentFlags): Cut {
  if (level !== undefined) return { labels: tree.labels(level), count: tree.segmentCounts[level] };
  // Pixels that are set aside may part the rest into islands.
  const [islands = tree.vertexCount] = tree.segmentCounts;
  if (regions !== undefined && regions < islands)
    throw refusal(
      `--regions is ${regions}, but the pixels that are set aside part the rest into ${islands} islands; ask for at least so many, or give --threshold`,
    );
  const isOpen = (threshold ?? regions ?? minSize) === undefined;
  return tree.cut(
    isOpen
      ? { regions: Math.max(islands, Math.min(USUAL_REGIONS, tree.vertexCount)) }
      : { threshold, regions, minSize },
  );
}

/** One huge sample, such as a marker for missing data, makes the step of a float image too coarse for the rest. */
function noteLostDetail(path: string, { data, channels }: Required<Image>): void {
  if (!(data instanceof Float32Array)) return;
  const largest = data.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const step = stepOf(largest);
  let [unequal, lost] = [0, 0];
  for (let i = channels; i < data.length; i++) {
    if (data[i] === data[i - channels]) continue;
    unequal++;
    if (Math.trunc(data[i] / step) === Math.trunc(data[i - channels] / step)) lost++;
  }
  if (lost > unequal / 100)
    note(
      `${nameOf(path)}: beside the largest sample, ${largest}, the rest count in steps of ${step}, which makes ${lost} unequal neighbours equal`,
    );
}

async function segment(path: string, flags: SegmentFlags): Promise<void> {
  const { output, connectivity } = flags;
  if (output !== undefined) await checkImagePath(output);
  progress(`reading ${nameOf(path)}`);
  const source = await readImage(path, flags);
  const { image } = source;
  const aside = pixelsToSetAside(source);
  const rest = aside && graphOfRest(image, aside, connectivity);
  const setAside = rest ? image.width * image.height - rest.vertexCount : 0;
  const save = output === undefined ? undefined : prepareCutOutput(source, output, flags.style);
  await compute<{ tree: SegmentationTree; cut: Cut }>(
    {
      async run(where) {
        progress(`segmenting ${image.width} × ${image.height} pixels`);
        const tree = await (rest
          ? segmentGraph(rest, where)
          : segmentImage(image, { ...where, connectivity }));
        const cut = cutOf(tree, flags);
        return { tree, cut: aside ? spreadCut(cut, aside) : cut };
      },
      async createJudge() {
        const { judgeTree, trueGraph, trueImageGraph } = await import('@trefoil/segmentation-tree/oracle');
        const graph = rest ? trueGraph(rest) : trueImageGraph(image, connectivity);
        return ({ tree }) => judgeTree(graph, tree);
      },
      async save({ cut }) {
        await save?.(cut);
        noteAbout(path, source.notes);
        if (rest)
          noteAbout(path, [
            `set aside ${setAside} pixel${setAside === 1 ? '' : 's'} with NaN or the no-data value`,
          ]);
        else noteLostDetail(path, image);
      },
      fields: ({ tree: { segmentCounts, forestWeight }, cut }) => ({
        segmentCounts,
        regions: cut.count,
        forestWeight,
        setAside,
        output,
      }),
      outcome: ({ cut }) => createHash('sha256').update(cut.labels).digest('hex'),
      draw: ({ tree }) => [
        `segments at each level, from 0: ${tree.segmentCounts.join(', ') || 'one pixel has no levels'}`,
      ],
      describe: ({ tree, cut }) =>
        `${output === undefined ? '' : `${output}: `}${cut.count} region${cut.count === 1 ? '' : 's'}; forest weight ${tree.forestWeight}`,
    },
    flags,
  );
}

export function segmentCommand(): Command {
  const option = (
    name: string,
    description: string,
    parse: (text: string) => number,
    ...conflicts: string[]
  ): Option => new Option(name, description).argParser(parse).conflicts(conflicts);
  const command = new Command('segment')
    .description('Divide an image into connected regions')
    .addOption(
      option(
        '--regions <k>',
        `exactly this many (default: ${USUAL_REGIONS})`,
        atLeast(1, parseInteger),
        'threshold',
      ),
    )
    .addOption(
      option(
        '--threshold <t>',
        'join neighbours whose colours are at most this far apart',
        atLeast(0, parseNumber),
      ),
    )
    .addOption(option('--min-size <n>', 'the fewest pixels in a region', atLeast(0, parseInteger)))
    .addOption(
      option(
        '--level <l>',
        'a level of the tree, where 0 is the coarsest',
        atLeast(0, parseInteger),
        'regions',
        'threshold',
        'minSize',
      ),
    )
    .option('--connectivity <4|8>', 'how many neighbours a pixel has', parseConnectivity, 4)
    .option('-o, --output <file>', 'a picture, by extension, or the labels as .npy')
    .addOption(new Option('--style <name>', "the picture's (default: mean)").choices(STYLES));
  return withComputeFlags(withImageInput(command), 'auto')
    .addHelpText(
      ...examples(
        'segment photo.jpg --regions 40 -o poster.png',
        'segment photo.jpg --regions 40 --style boundaries -o outlined.png',
        'segment scan.tif --threshold 12 --min-size 50 -o labels.npy',
      ),
    )
    .action(segment);
}
