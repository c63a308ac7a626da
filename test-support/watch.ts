// Sees what is asked of a device, and makes it fail or stall on demand.
import { BufferUsage } from '../packages/runtime-webgpu/dist/index.js';

/** `compile` and `wait` are answered later; `wait` is a mapping or the end of submitted work. */
export type Moment = 'compile' | 'allocate' | 'submit' | 'wait';

export interface Watch {
  device: GPUDevice;
  /** Of the buffers that were made and not yet destroyed. */
  liveBytes: number;
  counts: Record<Moment | 'upload' | 'download', number>;
  /** Called just after each request. A promise that it returns holds the device's answer back. */
  on?: (moment: Moment) => Promise<unknown> | undefined;
  /** The device has no memory for the allocation of this number, as in `counts`. */
  fullAt?: number;
}

function around(target: object, method: string, wrapper: (original, ...args) => unknown): void {
  const original = Reflect.get(target, method).bind(target);
  Object.defineProperty(target, method, {
    value: (...args) => wrapper(original, ...args),
    configurable: true,
  });
}

/** No machine can be relied on to run out, so this does as WebGPU would: an invalid buffer, and an error in the scope. */
function refusals(device: GPUDevice): (create: () => GPUBuffer) => GPUBuffer {
  const scopes: { filter: string; error?: object }[] = [];
  around(device, 'pushErrorScope', (push, filter) => scopes.push({ filter }) && push(filter));
  around(device, 'popErrorScope', (pop) => {
    const { error } = scopes.pop();
    return pop().then((own) => error ?? own);
  });
  return (create) => {
    scopes.findLast(({ filter }) => filter === 'out-of-memory').error = { message: 'full' };
    device.pushErrorScope('validation');
    const buffer = create();
    device.popErrorScope();
    return buffer;
  };
}

export function watchDevice(device: GPUDevice): Watch {
  const counts = { compile: 0, allocate: 0, submit: 0, wait: 0, upload: 0, download: 0 };
  const watch: Watch = { device, liveBytes: 0, counts };
  const announce = (moment: Moment, answer?: unknown): unknown => {
    counts[moment]++;
    const held = watch.on?.(moment);
    return held && answer ? Promise.allSettled([held, answer]).then(() => answer) : answer;
  };
  const refuse = refusals(device);

  around(device, 'createComputePipelineAsync', (create, descriptor) =>
    announce('compile', create(descriptor)),
  );
  around(device.queue, 'submit', (submit, commands) =>
    commands.length > 0 ? announce('submit', submit(commands)) : submit(commands),
  );
  around(device.queue, 'onSubmittedWorkDone', (done) => announce('wait', done()));
  around(device.queue, 'writeBuffer', (write, ...args) => ++counts.upload && write(...args));
  around(device, 'createBuffer', (create, descriptor) => {
    const isFull = counts.allocate === watch.fullAt;
    const buffer = isFull ? refuse(() => create({ ...descriptor, usage: 0 })) : create(descriptor);
    let bytes = descriptor.size;
    watch.liveBytes += bytes;
    around(buffer, 'destroy', (destroy) => {
      watch.liveBytes -= bytes;
      bytes = 0;
      destroy();
    });
    around(buffer, 'mapAsync', (map, ...args) => announce('wait', map(...args)));
    around(buffer, 'getMappedRange', (get, ...args) => {
      counts[descriptor.usage & BufferUsage.MAP_READ ? 'download' : 'upload']++;
      return get(...args);
    });
    announce('allocate');
    return buffer;
  });
  return watch;
}

/** An object that takes its own changes, and leaves all else to `real`. */
function overlay<Real extends object>(real: Real, own: Partial<Real>): Real {
  return new Proxy(own, {
    get(_, name) {
      if (Object.hasOwn(own, name)) return own[name];
      const value = Reflect.get(real, name);
      return typeof value === 'function' ? value.bind(real) : value;
    },
  }) as Real;
}

/** Gives devices that are new to Trefoil, with their own pools, but that compile each shader once between them. */
export function twinsOf(real: GPUDevice): () => GPUDevice {
  const made = new Map();
  const once = (key: unknown, make: () => unknown) => made.get(key) ?? made.set(key, make()).get(key);
  return () =>
    overlay(real, {
      queue: overlay(real.queue, {}),
      createShaderModule: (descriptor) => once(descriptor.code, () => real.createShaderModule(descriptor)),
      createComputePipelineAsync(descriptor) {
        const { module, constants } = descriptor.compute;
        const pipelines = once(module, () => ({}));
        pipelines[JSON.stringify(constants)] ??= real.createComputePipelineAsync(descriptor);
        return pipelines[JSON.stringify(constants)];
      },
    });
}
