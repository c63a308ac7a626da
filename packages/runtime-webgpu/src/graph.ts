// WebGPU's command buffers run once, and it has no bundles for compute. So a graph is the list of a pass's calls,
// with every pipeline and bind group already made, and a replay is those calls and nothing else.
import { MAX_COUNT } from '@trefoil/core';
import { checkInteger, invalidArgument, refusal } from '@trefoil/core/internal';
import { type EncoderOrPass, inComputePass } from './encoding.js';

export interface Graph {
  readonly dispatchCount: number;
  /** Records the dispatches `times` over, and submits nothing. It makes no buffer, bind group or pipeline. */
  replay(target: EncoderOrPass, times?: number): void;
}

type Command = (pass: GPUComputePassEncoder) => void;

/** Stands in for a compute pass. Arguments are copied, since the caller may reuse their arrays. */
class Capture {
  readonly commands: Command[] = [];
  dispatchCount = 0;
  isOpen = true;
  label = 'graph capture';
  #pipeline: GPUComputePipeline | undefined;

  setPipeline(pipeline: GPUComputePipeline): void {
    if (pipeline !== this.#pipeline) this.#add((pass) => pass.setPipeline(pipeline));
    this.#pipeline = pipeline;
  }

  setBindGroup(
    index: number,
    group: GPUBindGroup | null,
    offsets?: Iterable<number>,
    start = 0,
    length?: number,
  ): void {
    if (offsets === undefined) {
      this.#add((pass) => pass.setBindGroup(index, group));
      return;
    }
    const own = Uint32Array.from(offsets).slice(start, length === undefined ? undefined : start + length);
    this.#add((pass) => pass.setBindGroup(index, group, own, 0, own.length));
  }

  dispatchWorkgroups(x: number, y = 1, z = 1): void {
    this.#dispatch((pass) => pass.dispatchWorkgroups(x, y, z));
  }

  dispatchWorkgroupsIndirect(buffer: GPUBuffer, offset: number): void {
    this.#dispatch((pass) => pass.dispatchWorkgroupsIndirect(buffer, offset));
  }

  pushDebugGroup(label: string): void {
    this.#add((pass) => pass.pushDebugGroup(label));
  }

  popDebugGroup(): void {
    this.#add((pass) => pass.popDebugGroup());
  }

  insertDebugMarker(label: string): void {
    this.#add((pass) => pass.insertDebugMarker(label));
  }

  end(): void {
    this.isOpen = false;
  }

  #dispatch(command: Command): void {
    if (!this.#pipeline) throw refusal('a captured dispatch must follow a setPipeline');
    this.#add(command);
    this.dispatchCount++;
  }

  #add(command: Command): void {
    if (!this.isOpen) throw refusal("a graph's pass was used after its capture had ended");
    this.commands.push(command);
  }
}

/** Calls `record` once, with a pass that runs nothing. Plans, other graphs and your own dispatches can all go into it. */
export function captureGraph(record: (pass: GPUComputePassEncoder) => void): Graph {
  if (typeof record !== 'function') throw invalidArgument('record', record, 'a function');
  const capture = new Capture();
  const returned: unknown = record(capture as unknown as GPUComputePassEncoder);
  capture.end();
  if (returned instanceof Promise) {
    returned.catch(() => {});
    throw invalidArgument('record', record, 'synchronous: make plans and pipelines before the capture');
  }

  const { commands, dispatchCount } = capture;
  return {
    dispatchCount,
    replay(target, times = 1) {
      checkInteger('times', times, 0, MAX_COUNT);
      inComputePass(target, 'graph', (pass) => {
        for (let time = 0; time < times; time++) for (let i = 0; i < commands.length; i++) commands[i](pass);
      });
    },
  };
}
