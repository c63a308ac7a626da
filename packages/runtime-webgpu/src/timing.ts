import type { Session } from './session.js';
import { BufferUsage } from './usage.js';

export interface PassTime {
  ms: number;
  /** `device` from timestamp queries; `wall`, with the submission counted, on a device without them. */
  clock: 'device' | 'wall';
}

const STAMPS_BYTES = 16;

/** Submits one compute pass and measures it. */
export async function timePass(
  session: Session,
  encode: (pass: GPUComputePassEncoder) => void,
): Promise<PassTime> {
  const { device } = session;
  const encodePass = (encoder: GPUCommandEncoder, descriptor: GPUComputePassDescriptor): void => {
    const pass = encoder.beginComputePass({ label: 'timed pass', ...descriptor });
    encode(pass);
    pass.end();
  };

  if (!device.features.has('timestamp-query')) {
    await session.finish();
    const start = performance.now();
    session.submit('timed pass', (encoder) => encodePass(encoder, {}));
    await session.finish();
    return { ms: performance.now() - start, clock: 'wall' };
  }

  const querySet = session.guard(() =>
    device.createQuerySet({ label: 'timestamps', type: 'timestamp', count: 2 }),
  );
  try {
    const stamps = session.buffer(
      'timestamps',
      STAMPS_BYTES,
      BufferUsage.QUERY_RESOLVE | BufferUsage.COPY_SRC,
    );
    session.submit('timed pass', (encoder) => {
      encodePass(encoder, {
        timestampWrites: { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 },
      });
      encoder.resolveQuerySet(querySet, 0, 2, stamps, 0);
    });
    const [begin, end] = new BigUint64Array(await session.read(stamps, STAMPS_BYTES));
    return { ms: Number(end - begin) / 1e6, clock: 'device' };
  } finally {
    querySet.destroy();
  }
}
