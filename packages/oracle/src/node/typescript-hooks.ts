// Module hooks that strip types, which Node.js 20 cannot do itself.
import { readFile } from 'node:fs/promises';
import type { InitializeHook, LoadHook, ResolveHook } from 'node:module';
import { transform } from 'sucrase';

let lender: string | undefined;

export const initialize: InitializeHook<{ lender: string } | undefined> = (data) => {
  lender = data?.lender;
};

/** TypeScript names a neighbouring file without its extension, or with that of its compiled form. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (lender && /^(@?trefoil\/|fast-check$)/.test(specifier))
      return next(specifier.replace(/^trefoil/, '@$&'), { ...context, parentURL: lender });
    if (!specifier.startsWith('.')) throw error;
    const source = /\.m?js$/.test(specifier) ? specifier.replace(/js$/, 'ts') : `${specifier}.ts`;
    return Promise.resolve(next(source, context)).catch(() => Promise.reject(error));
  }
};

export const load: LoadHook = async (url, context, next) => {
  if (!/^file:.*\.m?ts$/.test(url)) return next(url, context);
  const { code } = transform(await readFile(new URL(url), 'utf8'), {
    transforms: ['typescript'],
    disableESTransforms: true,
  });
  return { format: 'module', source: code, shortCircuit: true };
};
