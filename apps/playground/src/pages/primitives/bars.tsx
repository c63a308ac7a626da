import { type PlotOptions, rectY, ruleY } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { Chart } from '../../ui/chart.js';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

function optionsOf(values: Int32Array, fill: string): PlotOptions {
  const bars = Array.from(values, (y, index) => ({
    y,
    x1: index - 0.4,
    x2: index + 0.4,
    title: `[${index}] = ${y}`,
  }));
  return {
    height: 220,
    marginLeft: 48,
    marginRight: 4,
    x: { label: null, ticks: 5 },
    y: { label: null, grid: true, nice: true, ticks: 4, tickFormat: COMPACT.format },
    marks: [rectY(bars, { x1: 'x1', x2: 'x2', y: 'y', title: 'title', fill }), ruleY([0])],
  };
}

interface BarsProps {
  title: string;
  values: Int32Array | undefined;
  colour: string;
}

/** A short array as a bar for each element, under its first few numbers. */
export function Bars({ title, values, colour }: BarsProps): VNode {
  const optionsAt = useCallback(() => (values ? optionsOf(values, colour) : {}), [values, colour]);
  return (
    <figure class="bars">
      <figcaption>
        <strong>{title}</strong>{' '}
        <code class="aside">{values && `${values.subarray(0, 6).join(', ')}, …`}</code>
      </figcaption>
      <Chart label={`${title}, as bars`} optionsAt={values && optionsAt} />
    </figure>
  );
}
