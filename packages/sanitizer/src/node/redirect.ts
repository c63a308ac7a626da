// Node.js's hook for imports, which turns those of "webgpu" to the stand-in.
import type { ResolveHook } from 'node:module';

export const STAND_IN: string = new URL('./stand-in.js', import.meta.url).href;
const VALIDATOR = new URL('../validator/node.js', import.meta.url).href;

/** A test runner finds the package itself, and imports its file. */
export function isWebgpu(specifier: string): boolean {
  return /^webgpu$|[\\/]node_modules[\\/]webgpu[\\/]index\.js$/.test(specifier);
}

export const resolve: ResolveHook = (specifier, context, next) =>
  next(isWebgpu(specifier) && context.parentURL !== VALIDATOR ? STAND_IN : specifier, context);
