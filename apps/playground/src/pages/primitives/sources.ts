import type { Sources } from '../../code/explanation.js';

/** Each backend's files, opened at these. */
export function sourcesAt(kernel: string, shader: string): Sources {
  return {
    reference: {
      first: 'loops.ts',
      files: import.meta.glob('../../../../../packages/primitives/src/reference/*.ts', {
        query: '?raw',
        import: 'default',
        eager: true,
      }),
    },
    wasm: {
      first: kernel,
      files: import.meta.glob('../../../../../packages/primitives/assembly/*.ts', {
        query: '?raw',
        import: 'default',
        eager: true,
      }),
    },
    webgpu: {
      first: shader,
      files: import.meta.glob('../../../../../packages/primitives/src/webgpu/shaders/*.wgsl', {
        query: '?raw',
        import: 'default',
        eager: true,
      }),
    },
  };
}
