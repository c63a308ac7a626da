import { Shader } from './shader.js';
import { MissingOverride, WgslError } from './source.js';

function lacksOne(parsed: Shader, overrides: Readonly<Record<string, number>>): boolean {
  const shader = new Shader(parsed, overrides);
  return shader.entryPointNames.some((name) => {
    try {
      shader.entryPoint(name);
      return false;
    } catch (error) {
      if (!(error instanceof WgslError)) throw error;
      return error instanceof MissingOverride;
    }
  });
}

/** Gives `value` to each override that an entry point needs. Those that can do without keep their defaults. */
export function neededOverrides(shader: Shader, value: number): Record<string, number> {
  let needed = shader.overrideKeys;
  const valuesOf = (keys: string[]): Record<string, number> =>
    Object.fromEntries(keys.map((key) => [key, value]));
  for (const key of shader.overrideKeys) {
    const others = needed.filter((own) => own !== key);
    if (!lacksOne(shader, valuesOf(others))) needed = others;
  }
  return valuesOf(needed);
}
