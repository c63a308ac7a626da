import { csrFromTriplets } from '@trefoil/conjugate-gradient';
import { createSolvePlan } from '@trefoil/conjugate-gradient/webgpu';
import { Session } from '@trefoil/runtime-webgpu';

/** Writes I + K(u) for a rod with insulated ends, whose conductivity is the mean of two neighbours' temperatures. */
const ASSEMBLE = /* wgsl */ `
  @group(0) @binding(0) var<storage> u: array<f32>;
  @group(0) @binding(1) var<storage, read_write> values: array<f32>;
  override COUNT: u32;

  @compute @workgroup_size(64)
  fn main(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x;
    if (row >= COUNT) {
      return;
    }
    var diagonal = 1.0;
    if (row > 0u) {
      values[3u * row - 1u] = -(u[row - 1u] + u[row]) / 2.0;
      diagonal -= values[3u * row - 1u];
    }
    if (row + 1u < COUNT) {
      values[3u * row + 1u] = -(u[row] + u[row + 1u]) / 2.0;
      diagonal -= values[3u * row + 1u];
    }
    values[3u * row] = diagonal;
  }`;

/** The temperatures after so many implicit steps. */
export async function warmRod(device: GPUDevice, start: Float32Array, steps: number): Promise<Float32Array> {
  const count = start.length;
  const entries = Array.from({ length: 2 * count - 1 }, (_, k) => k);
  const [rows, columns] = [entries.map((k) => (k + 1) >> 1), entries.map((k) => k >> 1)];
  const identity = { rowCount: count, rows, columns, values: entries.map((k) => 1 - (k % 2)) };
  const matrix = csrFromTriplets(identity, { symmetric: true });
  const module = device.createShaderModule({ code: ASSEMBLE });
  const assemble = device.createComputePipeline({
    layout: 'auto',
    compute: { module, constants: { COUNT: count } },
  });
  const plan = await createSolvePlan(device, matrix, { maxIterations: 20 });

  const run = async (session: Session): Promise<Float32Array> => {
    const [u, values] = [session.buffer('u', 4 * count), session.buffer('values', 4 * matrix.values.length)];
    const statuses = session.buffer('statuses', 256 * steps);
    const bindings = device.createBindGroup({
      layout: assemble.getBindGroupLayout(0),
      entries: [u, values].map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
    await session.upload(u, start);
    for (let step = 0; step < steps; step++) {
      session.submit('a step', (encoder) => {
        const pass = encoder.beginComputePass();
        pass.setPipeline(assemble); // your shader, which writes `values` from `u`
        pass.setBindGroup(0, bindings);
        pass.dispatchWorkgroups(Math.ceil(count / 64));
        plan.encode(pass, { values, b: u, x0: u, x: u, status: { buffer: statuses, offset: 256 * step } });
        pass.end();
      });
    }
    const got = await session.readAll({ u: [u, 4 * count], statuses: [statuses, 256 * steps] });
    for (let step = 0; step < steps; step++) {
      const { state } = plan.decode(got.statuses.subarray(256 * step));
      if (state !== 'reached') throw new Error(`step ${step} ended as ${state}`);
    }
    return new Float32Array(got.u.buffer, got.u.byteOffset, count);
  };
  return Session.run(device, run).finally(() => plan.destroy());
}
