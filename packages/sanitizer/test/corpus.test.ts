// Each file holds a faulty kernel and its clean twin, which differ in the lines that end in `// faulty` or `// clean`.
// Line 1 says what the fault is, and line 2 how to launch it. A model wrote and labelled those in blind/ without sight of the sanitizer.
import { readdirSync, readFileSync } from 'node:fs';
import { createSanitizer, describeFinding } from '@trefoil/sanitizer';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test-support/effort.js';
import { deviceOf, dispatch } from './run.js';

const FOLDER = new URL('./corpus/', import.meta.url);
const ARRAYS = { f32: Float32Array, u32: Uint32Array, i32: Int32Array };

function resourceOf(device, { texture: format, size, fill, ...counts }) {
  if (format) return device.createTexture({ format, size, usage: 12 }).createView();
  const [[type, length]] = Object.entries(counts);
  return ARRAYS[type].from({ length }, (_, i) =>
    fill === 'zero' ? 0 : fill ? fill[i % fill.length] : (i * 7) % 13,
  );
}

describe.each(readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith('.wgsl')))(
  '%s',
  (name) => {
    const lines = readFileSync(new URL(name, FOLDER), 'utf8').split('\n');
    const { kind, groups, subgroupSize, bindings, says } = JSON.parse(lines[1].slice(2));

    async function findingsWithout(twin, seed) {
      const code = lines.map((line) => (line.endsWith(`// ${twin}`) ? '' : line)).join('\n');
      const sanitizer = createSanitizer({
        subgroupSize,
        seed,
        maxIterations: 2 ** 20,
        traces: seed % 2 === 1,
      });
      const device = await deviceOf(sanitizer.gpu);
      await dispatch(
        device,
        code,
        bindings.map((own) => resourceOf(device, own)),
        { groups },
      );
      return sanitizer.findings;
    }

    test.each(Array.from({ length: runs(2) }, (_, seed) => seed))(
      `has a ${kind}, and its twin nothing: seed %i`,
      async (seed) => {
        const findings = await findingsWithout('clean', seed);
        const text = findings.map(describeFinding).join('\n');
        expect([...new Set(findings.map((own) => own.kind))], text).toEqual([kind]);
        for (const { trace, sites } of kind === 'race' && seed % 2 === 1 ? findings : []) {
          const accesses = trace.workgroups.flatMap(({ phases }) => phases.flatMap((own) => own.accesses));
          const racing = accesses.flatMap(({ line, isRacing }) => (isRacing ? line : []));
          expect(racing.sort()).toEqual(sites.map(({ line }) => line).sort());
        }
        if (says) expect(text).toMatch(new RegExp(says));
        expect((await findingsWithout('faulty', seed)).map(describeFinding)).toEqual([]);
      },
    );
  },
);
