import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

export interface Curve {
  name: string;
  history: readonly number[];
}

const [WIDTH, HEIGHT] = [720, 440];
/** Dashes tell apart curves that lie on one another. */
const STYLES = [
  { stroke: '#2563eb', strokeDasharray: 'none' },
  { stroke: '#ea580c', strokeDasharray: '7 4' },
  { stroke: '#15803d', strokeDasharray: '2 3' },
];

/** The ends and extremes of each pixel's iterations, which draw the same line as all of them. */
function thinned(history: readonly number[]): number[] {
  const step = Math.ceil(history.length / WIDTH);
  const kept = new Set([0, history.length - 1]);
  for (let start = 0; start < history.length; start += step) {
    let [least, most] = [start, start];
    for (let i = start; i < Math.min(start + step, history.length); i++) {
      if (history[i] < history[least]) least = i;
      if (history[i] > history[most]) most = i;
    }
    kept.add(least).add(most);
  }
  return [...kept].sort((a, b) => a - b);
}

/** An SVG document of the relative residuals on a log scale. A residual of 0 is drawn at the bottom. */
export function plotConvergence(title: string, curves: readonly Curve[], tolerance: number): string {
  const lines = curves.map(({ history }) =>
    thinned(history)
      .map((iteration) => [iteration, history[iteration]])
      .filter(([, residual]) => Number.isFinite(residual)),
  );
  const positive = [1, tolerance, ...lines.flat().map(([, residual]) => residual)].filter(
    (residual) => residual > 0,
  );
  const low = 10 ** (Math.ceil(Math.log10(Math.min(...positive))) - 1);
  const high = 10 ** (Math.floor(Math.log10(Math.max(...positive))) + 1);
  const last = Math.max(1, ...curves.map(({ history }) => history.length - 1));

  const svg = Plot.plot({
    document: parseHTML('<html></html>').document,
    width: WIDTH,
    height: HEIGHT,
    marginTop: 56,
    marginLeft: 60,
    marginBottom: 44,
    x: { label: 'iteration', domain: [0, last], ticks: Math.min(last, 8), tickFormat: 'd' },
    y: {
      label: '|b − Ax| / |b|',
      type: 'log',
      domain: [low, high],
      clamp: true,
      grid: true,
      tickFormat: '.0e',
    },
    marks: [
      Plot.text([title.replace(/\p{Cc}/gu, '\ufffd')], { frameAnchor: 'top', dy: -46, fontSize: 15 }),
      tolerance > 0 ? Plot.ruleY([tolerance], { strokeDasharray: '4 4' }) : null,
      ...lines.flatMap((line, i) => {
        const points = line.map(([iteration, residual]) => [iteration, Math.max(residual, low)]);
        return [
          Plot.line(points, { ...STYLES[i], strokeWidth: 1.5 }),
          Plot.dot(points.slice(-1), { fill: STYLES[i].stroke }),
          Plot.text([curves[i].name], {
            frameAnchor: 'top-right',
            dy: 6 + 16 * i,
            fill: STYLES[i].stroke,
            stroke: 'white',
          }),
        ];
      }),
    ],
  });
  svg.setAttribute('style', 'background: white; color: #111827; font-size: 12px');
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${svg.outerHTML}\n`;
}
