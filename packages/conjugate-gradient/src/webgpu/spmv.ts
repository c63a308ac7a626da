// The one-call product, in f64 by integer arithmetic.
import type { Options, SortedCsrMatrix } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { deviceFor, ownRecipe, runSession } from '@trefoil/runtime-webgpu/internal';
import { PLAIN_HOST } from '../host.js';
import { asRows } from '../storage.js';
import { checkWideFits, DeviceAlgebra } from './algebra.js';

export async function loadWebgpuSpmv(
  options: Options,
): Promise<(job: [SortedCsrMatrix, Float64Array]) => Promise<Float64Array<ArrayBuffer>>> {
  const device = await deviceFor(options);
  return async ([matrix, x]) => {
    checkWideFits(device, matrix);
    const algebra = await DeviceAlgebra.on(device, PLAIN_HOST, 'f64');
    const y = algebra.vector(matrix.rowCount);
    const steps = algebra.product(algebra.place(asRows(matrix)), algebra.copy('x', x, 'f64'), y);
    const { plan, bufferOf } = await ownRecipe(
      device,
      'spmv',
      { inputs: {}, outputs: {}, steps },
      { signal: options.signal, isPooled: true },
    );
    const multiply = (session: Session): Promise<ArrayBuffer> => {
      session.submit('spmv', (encoder) => plan.encode(encoder, {}));
      return session.read(bufferOf(y), y.size);
    };
    return new Float64Array(await runSession(device, multiply, options.signal).finally(plan.destroy));
  };
}
