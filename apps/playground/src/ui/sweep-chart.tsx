import { dot, line, type PlotOptions, type ScaleOptions } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { formatRough } from '../format.js';
import { keysOf, useChoice } from '../link/use-choice.js';
import type { Point, Sweep } from '../measure/sweep.js';
import { Chart } from './chart.js';
import { Choice } from './controls.js';

export interface Series {
  colour: string;
  about: string;
  isBold?: boolean;
  isDashed?: boolean;
}

export interface SweepStyle {
  label: string;
  unit: string;
  x: ScaleOptions;
  formatX(x: number): string;
  /** By way. */
  series: Readonly<Record<string, Series>>;
}

/** The lines that every sweep has. */
export const CPU_SERIES: SweepStyle['series'] = {
  reference: { colour: 'var(--reference)', about: 'on one core', isDashed: true },
  WASM: { colour: 'var(--wasm)', about: 'on one core', isDashed: true },
};

const SCALE_NAMES = { log: 'Logarithmic', linear: 'Linear' };

/** A logarithmic axis is ruled at whole powers of ten only. */
function rateAxis(points: Point[], isLinear: boolean): ScaleOptions {
  if (isLinear) return { zero: true, nice: true };
  const powers = points.map(({ rate }) => Math.log10(rate));
  const [least, most] = [Math.floor(Math.min(...powers)), Math.floor(Math.max(...powers)) + 1];
  const ticks = Array.from({ length: most - least + 1 }, (_, step) => 10 ** (least + step));
  return { type: 'log', domain: [ticks[0], ticks.at(-1)], ticks, tickFormat: formatRough };
}

function optionsOf(
  style: SweepStyle,
  xs: number[],
  points: Point[],
  chosen: string | undefined,
  isLinear: boolean,
): PlotOptions {
  const lines = Object.entries(style.series).flatMap(([name, { colour, isBold, isDashed }]) => {
    const own = points.filter(({ way }) => way === name);
    const shared = { x: 'x', y: 'rate', opacity: chosen && chosen !== name ? 0.15 : 1 };
    const strokeWidth = isBold || chosen === name ? 3 : 1.5;
    return [
      line(own, { ...shared, stroke: colour, strokeWidth, strokeDasharray: isDashed ? '5 4' : undefined }),
      dot(own, { ...shared, fill: colour, r: strokeWidth + 0.5 }),
    ];
  });
  const title = ({ way, x, rate }: Point): string =>
    `${way}\n${style.formatX(x)}: ${formatRough(rate)} ${style.unit}`;
  return {
    height: 420,
    marginLeft: 52,
    marginTop: 30,
    marginBottom: 42,
    x: { ...style.x, domain: [xs[0], xs.at(-1)], ticks: xs, tickFormat: style.formatX, inset: 8 },
    y: { ...rateAxis(points, isLinear), label: style.unit, grid: true },
    marks: [...lines, dot(points, { x: 'x', y: 'rate', opacity: 0, title, tip: true })],
  };
}

/** The lines of a sweep, beside a key that has their last values. Pointing at a row picks out its line. */
export function SweepChart({ sweep, style }: { sweep: Partial<Sweep>; style: SweepStyle }): VNode {
  const { xs, ways = [], points, faults = {} } = sweep;
  const [chosen, setChosen] = useState<string>();
  const scale = useChoice('scale', keysOf(SCALE_NAMES));
  const isLinear = scale.value === 'linear';
  const optionsAt = useCallback(
    () => optionsOf(style, xs ?? [], points ?? [], chosen, isLinear),
    [style, xs, points, chosen, isLinear],
  );
  const lastX = points?.at(-1)?.x;
  return (
    <div class="sweep">
      <Chart label={style.label} optionsAt={points?.length ? optionsAt : undefined} />
      <div class="stack">
        <Choice label="Scale" {...scale} nameOf={(each) => SCALE_NAMES[each]} />
        <table class="key">
          <thead>
            <tr>
              <th scope="col">In {style.unit}</th>
              <th scope="col">{lastX === undefined ? '' : `at ${style.formatX(lastX)}`}</th>
            </tr>
          </thead>
          <tbody onPointerLeave={() => setChosen(undefined)}>
            {ways.map((way) => {
              const { colour, about, isDashed } = style.series[way];
              const last = points?.findLast((point) => point.way === way && point.x === lastX);
              return (
                <tr key={way} onPointerEnter={() => setChosen(way)}>
                  <th scope="row">
                    <i
                      class="swatch"
                      style={{ color: colour, borderTopStyle: isDashed ? 'dotted' : 'solid' }}
                    />
                    {way} <span class={way in faults ? 'fault' : 'aside'}>{faults[way] ?? about}</span>
                  </th>
                  <td>{last ? formatRough(last.rate) : '–'}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}
