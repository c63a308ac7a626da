import { headlineOf, printable, sectionsOf } from '../check/describe.js';
import type { Report } from '../check/report.js';
import type { ErrorMap } from '../explain/error-map.js';

/** The first that an error's share of the allowed one does not exceed. Wrong is told by lightness as well as hue. */
const BANDS = [
  { upTo: 0, colour: '#e9edf2', label: 'exact' },
  { upTo: 1, colour: '#a9cbe8', label: 'within the bound' },
  { upTo: 100, colour: '#f08a24', label: 'up to 100 times the bound' },
  { upTo: Number.POSITIVE_INFINITY, colour: '#a3122a', label: 'further off, or not exact where it must be' },
];
const MAP_PIXELS = 384;
const MAX_CELL_PIXELS = 32;

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; margin: 0; padding-left: .75rem; border-left: .4rem solid #c62839 }
h1.pass { border-color: #2c8f4e }
h2 { font-size: 1rem; margin: 1.5rem 0 .25rem }
ul { margin: 0; padding: .5rem .75rem; list-style: none; background: #8881; border-radius: .25rem }
li, code { font: .875rem/1.6 ui-monospace, monospace; overflow-wrap: anywhere; white-space: pre-wrap }
figure { display: inline-block; vertical-align: top; max-width: 24rem; margin: .5rem 1.5rem .5rem 0 }
svg { max-width: 100%; height: auto; outline: 1px solid #8886 }
figcaption, .key { font-size: .875rem }
.key span { white-space: nowrap; margin-right: 1rem }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .3em; outline: 1px solid #8886 }`;

function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One path for each band, of the runs of its cells. */
export function errorMapSvg({ title, width, height, shares }: ErrorMap): string {
  const bandAt = (cell: number): number => BANDS.findIndex(({ upTo }) => shares[cell] <= upTo);
  const paths = BANDS.map(() => '');
  for (let y = 0; y < height; y++) {
    for (let x = 0, end = 1; x < width; x = end++) {
      const band = bandAt(y * width + x);
      while (end < width && bandAt(y * width + end) === band) end++;
      if (band >= 0) paths[band] += `M${x} ${y}h${end - x}v1H${x}z`;
    }
  }
  const scale = Math.min(MAX_CELL_PIXELS, Math.floor(MAP_PIXELS / Math.max(width, height)));
  const size = `width="${width * scale}" height="${height * scale}" viewBox="0 0 ${width} ${height}"`;
  const body = BANDS.map(({ colour }, band) => `<path fill="${colour}" d="${paths[band]}"/>`).join('');
  return `<svg role="img" aria-label="${escaped(title)}" ${size} shape-rendering="crispEdges">${body}</svg>`;
}

function mapsHtml(maps: readonly ErrorMap[]): string {
  if (maps.length === 0) return '';
  const figures = maps.map((map) => {
    const cell = map.cell.some((side) => side > 1) ? `. A cell is the worst of ${map.cell.join(' × ')}` : '';
    return `<figure>${errorMapSvg(map)}<figcaption>${escaped(map.title)}${cell}</figcaption></figure>`;
  });
  const key = BANDS.map(({ colour, label }) => `<span><i style="background:${colour}"></i>${label}</span>`);
  return `<h2>Error maps</h2>\n${figures.join('\n')}\n<p class="key">${key.join(' ')}</p>`;
}

/** One page that loads nothing and runs nothing. */
export function htmlReport(report: Report<object>, portName?: string): string {
  const headline = escaped(headlineOf(report));
  const sections = sectionsOf(report).map(
    ({ title, lines }) =>
      `<h2>${escaped(title)}</h2>\n<ul>${lines.map((line) => `<li>${escaped(line)}</li>`).join('')}</ul>`,
  );
  const afterPatterns = report.counterexample?.patterns.length ? 2 : 1;
  sections.splice(afterPatterns, 0, mapsHtml(report.counterexample?.errorMaps ?? []));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${headline}</title>
<style>${STYLE}</style>
</head>
<body>
<h1 class="${report.verdict}">${headline}</h1>
${portName === undefined ? '' : `<p><code>${escaped(portName)}</code></p>`}
${sections.join('\n')}
</body>
</html>
`;
}
