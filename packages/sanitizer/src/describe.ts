import type { Finding, FindingSite } from './findings.js';

/** Of a long line, as minified shaders have, this much is shown on each side of the code that is meant. */
const CONTEXT = 80;

function excerpt({ line, column, length, text, note }: FindingSite, width: number): string[] {
  const [start, marked] = [Math.max(0, column - 1 - CONTEXT), Math.min(length, CONTEXT)];
  // A tab or a control character would move the carets, or the terminal's cursor.
  const shown = text.slice(start, column - 1 + marked + CONTEXT).replace(/\p{Cc}/gu, ' ');
  const carets = `${' '.repeat([...shown.slice(0, column - 1 - start)].length)}${'^'.repeat(Math.max(1, marked))}`;
  return [`${String(line).padStart(width)} | ${shown.trimEnd()}`, `${' '.repeat(width)} | ${carets} ${note}`];
}

/** As a compiler would print it. */
export function describeFinding({ kind, message, sites, pipeline, entryPoint, count }: Finding): string {
  const width = 2 + Math.max(...sites.map(({ line }) => String(line).length));
  const where = `${pipeline ? `pipeline ${JSON.stringify(pipeline)}` : 'a pipeline with no label'}, entry point ${entryPoint}`;
  const lines = sites.flatMap((site, i) =>
    excerpt(site, width).slice(site.line === sites[i - 1]?.line && site.text.length < CONTEXT ? 1 : 0),
  );
  return [
    `${kind}: ${message.replace(/\s+/g, ' ')}`,
    `  in ${where}${count > 1 ? `, ${count} times` : ''}`,
    ...lines,
  ].join('\n');
}
