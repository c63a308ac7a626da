// Has a real implementation check shaders, where there is one. The sanitizer's own reader lets some invalid ones through.
import { findGpu } from '#validator';

export type Message = Pick<
  GPUCompilationMessage,
  'type' | 'message' | 'lineNum' | 'linePos' | 'offset' | 'length'
>;

/** Undefined if nothing here can check a shader that needs these features. */
export type Validate = (code: string, features: readonly string[]) => Promise<Message[] | undefined>;

const FEATURES: readonly GPUFeatureName[] = ['shader-f16', 'subgroups'];
const devices = new WeakMap<GPU, Promise<GPUDevice | undefined>>();

async function open(gpu: GPU): Promise<GPUDevice | undefined> {
  const adapter = await gpu.requestAdapter();
  if (!adapter || adapter.info.architecture === 'sanitizer') return undefined;
  return adapter.requestDevice({ requiredFeatures: FEATURES.filter((own) => adapter.features.has(own)) });
}

export function createValidator(): Validate {
  const getGpu = findGpu();
  return async (code, features) => {
    const gpu = await getGpu().catch(() => undefined);
    if (gpu && !devices.has(gpu))
      devices.set(
        gpu,
        open(gpu).catch(() => undefined),
      );
    const device = gpu && (await devices.get(gpu));
    if (!device || !features.every((own) => device.features.has(own))) return undefined;
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ code });
    const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
    return [...messages].map(({ type, message, lineNum, linePos, offset, length }) => ({
      type,
      message,
      lineNum,
      linePos,
      offset,
      length,
    }));
  };
}
