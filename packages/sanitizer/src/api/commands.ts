// What a command encoder and its passes record. As in WebGPU, their first error is reported by `finish`.
import type { Buffer } from './buffer.js';
import { type Context, DeviceObject, Invalid, need } from './context.js';
import type { ComputePipeline } from './pipeline.js';
import type { Texture } from './texture.js';

export class Recording {
  readonly commands: (() => void | Promise<void>)[] = [];
  readonly used: Set<Buffer | Texture> = new Set();
  readonly pipelines: Set<ComputePipeline> = new Set();
  /** The encoder or the pass that may record now. */
  current: object | undefined;
  error: string | undefined;
  isSubmitted = false;
  readonly #context: Context;

  constructor(context: Context, encoder: object) {
    this.#context = context;
    this.current = encoder;
  }

  /** `check` gives the command, if the call makes one. */
  record(caller: object, call: string, check: () => (() => void | Promise<void>) | undefined): void {
    try {
      need(this.current === caller, 'it has ended, or a pass is open');
      const command = check();
      if (command) this.commands.push(command);
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      if (this.current) this.error ??= `${call}: ${error.message}`;
      else this.#context.report(`${call}: ${error.message}`);
    }
  }
}

export class CommandBuffer extends DeviceObject<Recording> {}

export class QuerySet extends DeviceObject<BigUint64Array> {
  readonly type = 'timestamp';
  readonly count: number;

  constructor(context: Context, { label, type, count }: GPUQuerySetDescriptor) {
    if (type !== 'timestamp') throw context.unsupported(`${type} queries`);
    if (!context.features.has('timestamp-query'))
      throw new TypeError('this device was not given the feature timestamp-query');
    super(context, label, 'createQuerySet', () => {
      need(count <= 4096, `${count} queries are over 4096`);
      return new BigUint64Array(count);
    });
    this.count = count;
  }

  /** It holds no more than the garbage collector frees. */
  destroy(): void {}
}

/** Labels for a debugger, of which there is none. */
export class Encoder {
  label: string;

  constructor(label = '') {
    this.label = label;
  }

  pushDebugGroup(): void {}
  popDebugGroup(): void {}
  insertDebugMarker(): void {}

  get [Symbol.toStringTag](): string {
    return `GPU${this.constructor.name}`;
  }
}
