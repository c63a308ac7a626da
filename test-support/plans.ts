import { carrierOf } from '../packages/core/dist/internal.js';
import { getDevice, Session } from '../packages/runtime-webgpu/dist/index.js';

/** Encodes a plan once on these inputs, which may include a count, and gives the bytes of its other buffers. */
export async function runPlan(plan, inputs): Promise<Record<string, ArrayBuffer>> {
  return Session.run(await getDevice(), async (session) => {
    const given = Object.entries(inputs).filter(([, array]) => array);
    const sizes = {
      ...Object.fromEntries(given.map(([name, array]) => [name, array.byteLength])),
      ...plan.bytes,
    };
    const buffers = Object.fromEntries(
      Object.entries(sizes).map(([name, size]) => [name, session.buffer(name, size)]),
    );
    for (const [name, array] of given) await session.upload(buffers[name], carrierOf(array));
    session.submit('plan', (encoder) => plan.encode(encoder, buffers));
    const outputs = {};
    for (const name in plan.bytes)
      if (!inputs[name]) outputs[name] = await session.read(buffers[name], sizes[name]);
    return outputs;
  });
}
