// The one-call product, in f64 by integer arithmetic.
import type { Options, SortedCsrMatrix } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { deviceFor, runSession } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { Builder, checkWideFits } from './builder.js';
import { graphOf } from './iteration.js';

export async function loadWebgpuSpmv(
  options: Options,
): Promise<(job: [SortedCsrMatrix, Float64Array]) => Promise<Float64Array<ArrayBuffer>>> {
  const device = await deviceFor(options);
  return async ([matrix, x]) => {
    checkWideFits(device, matrix);
    const { graph, y, destroy } = await Builder.build(
      device,
      async (builder) => {
        const y = builder.vector(2 * matrix.rowCount);
        const kernel = { label: 'spmv of f64', sources: [wgsl.product], over: builder.wideMatrix(matrix) };
        return { y, graph: graphOf([await builder.dispatch(kernel, [builder.copy('x', x, 'f64'), y])]) };
      },
      { signal: options.signal },
    );
    const multiply = (session: Session): Promise<ArrayBuffer> => {
      session.submit('spmv', (encoder) => graph.replay(encoder));
      return session.read(y, 8 * matrix.rowCount);
    };
    return new Float64Array(await runSession(device, multiply, options.signal).finally(destroy));
  };
}
