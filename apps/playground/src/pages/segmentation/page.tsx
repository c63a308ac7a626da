import { writeNpy } from '@trefoil/formats';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Explanation, type Sources } from '../../code/explanation.js';
import { counted, formatCount } from '../../format.js';
import { keysOf, upTo, useChoice } from '../../link/use-choice.js';
import { Frame, Picture, PngDownload } from '../../photos/picture.js';
import { usePhoto } from '../../photos/use-photo.js';
import { useTask } from '../../tasks/use-task.js';
import { BackendCards } from '../../ui/backend-cards.js';
import { Choice, Slider } from '../../ui/controls.js';
import { Download, derivedName } from '../../ui/download.js';
import { Panel } from '../../ui/panel.js';
import { Result } from '../../ui/result.js';
import type { Style } from './paint.js';

const SOURCES: Sources = {
  reference: {
    first: 'rounds.ts',
    files: import.meta.glob('../../../../../packages/segmentation-tree/src/reference/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  wasm: {
    first: 'image.ts',
    files: import.meta.glob('../../../../../packages/segmentation-tree/assembly/*.ts', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
  webgpu: {
    first: 'choose.wgsl',
    files: import.meta.glob('../../../../../packages/segmentation-tree/src/*/shaders/*.wgsl', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  },
};

const STYLE_NAMES: Record<Style, string> = {
  mean: 'Mean colours',
  boundaries: 'Outlines',
  distinct: 'Distinct',
};

const CUT_NAMES = { count: 'Count', level: 'Level' };

/** Each level at least halves the regions, of which there are fewer than 2^24. */
const LEVELS = upTo(24);

/** The slider's stops: round numbers, in nearly equal ratios. */
const REGION_COUNTS = [
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9],
  ...[1, 10, 100].flatMap((scale) => [10, 12, 15, 20, 25, 30, 40, 50, 60, 80].map((count) => count * scale)),
];

export function Page(): VNode {
  const { id, photo, fileName, source, picker } = usePhoto();
  const by = useChoice('by', keysOf(CUT_NAMES));
  const level = useChoice('level', LEVELS, 4);
  const regions = useChoice('regions', REGION_COUNTS, 120);
  const style = useChoice('show', keysOf(STYLE_NAMES));
  const neighbours = useChoice('neighbours', [4, 8]);
  const slice = useMemo(
    () => (by.value === 'level' ? { level: level.value } : { regions: regions.value }),
    [by.value, level.value, regions.value],
  );
  const graph = photo && { photo, connectivity: neighbours.value };
  const cut = useTask('segment', graph && { ...graph, id, slice, style: style.value }, {
    source,
    follows: true,
  });
  const comparison = useTask('compareTrees', graph, { source, waits: cut.isBusy });
  const { image, count, segmentCounts = [] } = cut.state;
  const finest = Math.max(0, segmentCounts.length - 1);
  const shownLevel = Math.min(level.value, finest);
  const createLabels = ({ labels, image } = cut.finished): (() => Blob) | undefined =>
    labels && image && (() => new Blob([writeNpy(labels, { shape: [image.height, image.width] })]));
  return (
    <>
      <Panel title="Regions" job={cut}>
        {picker}
        <div class="controls">
          <Choice label="Cut by" {...by} nameOf={(each) => CUT_NAMES[each]} />
          {by.value === 'level' ? (
            <Slider
              label="Level of the tree"
              {...level}
              max={finest}
              value={shownLevel}
              text={`${shownLevel} of ${finest}`}
            />
          ) : (
            <Slider
              label="Number of regions"
              max={REGION_COUNTS.length - 1}
              value={REGION_COUNTS.indexOf(regions.value)}
              text={formatCount(regions.value)}
              onChange={(stop) => regions.onChange(REGION_COUNTS[stop])}
            />
          )}
          <Choice label="Neighbours" {...neighbours} />
        </div>
        <Result job={cut}>
          <Frame image={image}>
            <Picture image={image} label="The regions" />
            {count !== undefined && <span class="tag">{counted(count, 'region')}</span>}
          </Frame>
        </Result>
        <div class="controls">
          <Choice label="Show" {...style} nameOf={(each) => STYLE_NAMES[each]} />
          <div class="actions">
            <PngDownload image={cut.finished.image} sourceName={fileName} ending="regions" />
            <Download
              label="Download labels (.npy)"
              fileName={derivedName(fileName, 'labels.npy')}
              create={createLabels()}
            />
          </div>
        </div>
      </Panel>
      <BackendCards job={comparison} rule="The trees must be identical, at every level and in every label." />
      <Explanation sources={SOURCES}>
        <p>
          Pixels are the vertices of a graph, and an edge between neighbours weighs their difference in
          colour. In each round of Borůvka's algorithm, every region joins the neighbour at its lightest edge.
          All can choose at once, and each round at least halves their number.
        </p>
        <p>
          The rounds are the levels of a tree, and the chosen edges are a minimum spanning tree. To get any
          number of regions, cut the edges that part the most: those whose weight, times the area on their
          smaller side, is largest.
        </p>
      </Explanation>
    </>
  );
}
