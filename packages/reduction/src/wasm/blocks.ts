import { ANY_TYPES, isBigIntType } from '@trefoil/core';
import { carrierOf, carrierTypeOf, type Pausable } from '@trefoil/core/internal';
import {
  type Module,
  PIECE_BYTES,
  type Source,
  Stream,
  type Team,
  type Workspace,
} from '@trefoil/runtime-wasm/internal';
import { isWorthCopyingForThreads, kernelMs } from '../costs.js';
import { SHRINK_FACTOR } from '../cpu/overflow.js';
import type { Kernels } from '../generated/wasm.js';
import type { Job } from '../job.js';

/** Fewer elements do not repay the allocation of a long batch. */
const LONG_BATCHES_FROM = 2 ** 18;

type BlockKernel = 'sumBlocks' | 'dotBlocks' | 'momentBlocks' | 'extremumBlocks';

/** Reads one block's record, which starts at word `at` of `floats` and `integers`. */
type RecordReader = (at: number, firstIndex: number) => void;

function sourcesOf({ inputs, type }: Job, needsCopy: boolean): Source[] {
  return inputs.map((array) => ({ array: carrierOf(array), type: carrierTypeOf(type), needsCopy }));
}

/** Takes a job's inputs through the kernels. Threads share a batch's blocks, and the records are read in order. */
export class Blocks {
  readonly job: Job;
  readonly team: Team<Kernels>;
  readonly #module: Module<Kernels>;
  readonly #workspace: Workspace;
  /** Where kernels write: the scratch piece after the two that inputs may take. */
  readonly #records: number;
  #floats: Float64Array | undefined;
  #integers: BigInt64Array | undefined;

  constructor(module: Module<Kernels>, workspace: Workspace, job: Job, workers: number | undefined) {
    const isInPlace = sourcesOf(job, false).every((source) => Stream.readsInPlace(module.runtime, source));
    this.job = job;
    this.team = module.team(isInPlace || isWorthCopyingForThreads(job) ? kernelMs(job) : 0, workers);
    this.#module = module;
    this.#workspace = workspace;
    this.#records = module.runtime.scratch[2];
  }

  get buffer(): ArrayBufferLike {
    return this.#module.runtime.memory.buffer;
  }

  /** The records as f64. A view is empty once the memory has grown, and is then made anew. */
  get floats(): Float64Array {
    if (!this.#floats?.length) this.#floats = new Float64Array(this.buffer, this.#records, PIECE_BYTES / 8);
    return this.#floats;
  }

  /** The records as i64. */
  get integers(): BigInt64Array {
    if (!this.#integers?.length)
      this.#integers = new BigInt64Array(this.buffer, this.#records, PIECE_BYTES / 8);
    return this.#integers;
  }

  stream(needsCopy = false): Stream {
    const { job, team } = this;
    const { runtime } = this.#module;
    // The calls around a single piece add a tenth to a sum. Only shared memory can grow without emptying its views.
    const hasLongBatches = team.size > 1 || (runtime.shared && job.count >= LONG_BATCHES_FROM);
    return new Stream(
      runtime,
      this.#workspace,
      sourcesOf(job, needsCopy),
      job.count,
      team.size,
      hasLongBatches,
    );
  }

  /**
   * `settings` gives the kernel's arguments between the range and the records. With `shrunk`, the kernel sees copies
   * of the inputs scaled by SHRINK_FACTOR. The moments of 64-bit integers are measured from the first.
   */
  reduce(
    kernel: BlockKernel,
    shrunk: boolean,
    settings: () => (number | boolean)[],
    read: RecordReader,
  ): Pausable<void> {
    const { kernels } = this.#module;
    const [blockLength, recordWords] = [kernels.BLOCK_LENGTH.value, kernels.RECORD_BYTES.value / 8];
    const type = ANY_TYPES.indexOf(this.job.type);
    const centres = kernel === 'momentBlocks' && isBigIntType(this.job.type);
    const [origin, stream] = [this.job.inputs[0][0] as bigint, this.stream(shrunk || centres)];
    return stream.all((addresses, start, length) => {
      if (centres) kernels.centre(type, addresses[0], length, origin);
      if (shrunk) for (const address of addresses) kernels.shrink(address, 0, length, SHRINK_FACTOR);
      const calls = stream
        .shares(length)
        .map((range) => [type, ...addresses, ...range, ...settings(), this.#records]);
      this.team.run(kernel, calls as Parameters<Kernels[BlockKernel]>[]);
      for (let block = 0; block * blockLength < length; block++)
        read(block * recordWords, start + block * blockLength);
    });
  }
}
