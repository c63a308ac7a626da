// `pnpm test:subgroups` names the size that a run is for. Each test file checks that it has it.
import { requestAdapters } from '../packages/runtime-webgpu/dist/adapters.js';
import { Session } from '../packages/runtime-webgpu/dist/index.js';
import {
  buffersOf,
  compileRecipe,
  linkShader,
  loadInSession,
} from '../packages/runtime-webgpu/dist/internal.js';

/** A number of lanes, or `none`. */
export const claimedSubgroups: string | undefined = process.env.TREFOIL_TEST_SUBGROUPS || undefined;

const PROBE = `
  enable subgroups;
  @group(0) @binding(0) var<storage, read_write> lanes: array<u32>;
  @compute @workgroup_size(128) fn main(@builtin(local_invocation_index) index: u32) {
    lanes[index] = subgroupAdd(1u);
  }`;

/** From now on, no device of this process has subgroups. */
export async function withholdSubgroups(): Promise<void> {
  const prototype = Object.getPrototypeOf((await requestAdapters())[0]);
  const { requestDevice } = prototype;
  prototype.requestDevice = function ({ requiredFeatures = [], ...others } = {}) {
    return requestDevice.call(this, {
      ...others,
      requiredFeatures: requiredFeatures.filter((feature) => feature !== 'subgroups'),
    });
  };
}

/** The sizes that a shader counts, whatever the adapter says of itself. */
export async function countLanes(device: GPUDevice): Promise<string> {
  if (!device.features.has('subgroups')) return 'none';
  const [shader, outputs] = [
    { ...linkShader('lanes', PROBE), bindings: { lanes: 0 } },
    buffersOf({ lanes: 512 }),
  ];
  const recipe = await compileRecipe(device, {
    inputs: {},
    outputs,
    steps: [{ shader, bindings: outputs, workgroups: [1] }],
  });
  const bytes = await Session.run(device, (session) => {
    const { buffers, submit } = loadInSession(session, recipe);
    submit();
    return session.read(buffers.lanes, 512);
  });
  return [...new Set(new Uint32Array(bytes))].join(' and ');
}
