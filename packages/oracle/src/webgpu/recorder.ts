// Plays a launch's steps on the device.
import { TrefoilError } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import { evaluate } from '../arithmetic/expression.js';
import { type Action, countOf } from './directives.js';
import { type Launch, type LaunchBuffer, MAX_WORKGROUPS } from './launch.js';

export interface Bound extends LaunchBuffer {
  buffer: GPUBuffer;
}

export interface EntryPipeline {
  pipeline: GPUComputePipeline;
  groups: GPUBindGroup[];
}

/** A fill copies from a buffer of up to this size. */
const PATTERN_BYTES = 2 ** 20;

function wordOf(type: string, value: number): number {
  return type === 'f32' ? new Uint32Array(Float32Array.of(value).buffer)[0] : value >>> 0;
}

export class Recorder {
  readonly #session: Session;
  readonly #buffers: ReadonlyMap<string, Bound>;
  readonly #variables: Launch['variables'];
  readonly #patterns = new Map<number, GPUBuffer>();
  readonly #patternBytes: number;
  #commands: ((encoder: GPUCommandEncoder) => void)[] = [];

  constructor(session: Session, buffers: ReadonlyMap<string, Bound>, variables: Launch['variables']) {
    this.#session = session;
    this.#buffers = buffers;
    this.#variables = { ...variables };
    this.#patternBytes = Math.min(
      PATTERN_BYTES,
      Math.max(...[...buffers.values()].map(({ boundBytes }) => boundBytes)),
    );
    this.#writeParams();
  }

  copy(source: GPUBuffer, from: number, target: GPUBuffer, to: number, bytes: number): void {
    this.#commands.push((encoder) => encoder.copyBufferToBuffer(source, from, target, to, bytes));
  }

  fill(buffer: GPUBuffer, start: number, end: number, word: number): void {
    const bytes = this.#patternBytes;
    const pattern = this.#patterns.get(word) ?? this.#session.buffer('pattern', bytes);
    if (!this.#patterns.has(word)) this.#write(pattern, new Uint32Array(bytes / 4).fill(word));
    this.#patterns.set(word, pattern);
    for (let at = start; at < end; at += bytes) this.copy(pattern, 0, buffer, at, Math.min(bytes, end - at));
  }

  flush(): void {
    const commands = this.#commands.splice(0);
    if (commands.length === 0) return;
    this.#session.submit('port', (encoder) => {
      for (const command of commands) command(encoder);
    });
  }

  async play(steps: readonly Action[], kernels: ReadonlyMap<string, EntryPipeline>): Promise<void> {
    for (const step of steps) {
      if (step.kind === 'dispatch') this.#dispatch(step, kernels.get(step.entry) as EntryPipeline);
      else if (step.kind === 'repeat') await this.#repeat(step, kernels);
      else {
        const { buffer, dataBytes, layout } = this.#buffers.get(step.buffer) as Bound;
        const value = evaluate(step.value, (name) => this.#variables[name]);
        this.fill(buffer, 0, dataBytes, wordOf(layout.scalar, value));
      }
    }
  }

  #dispatch({ entry, groups, line }: Action & { kind: 'dispatch' }, kernel: EntryPipeline): void {
    const [x, y = 1, z = 1] = groups.map((group) => countOf(group, this.#variables, line));
    if (Math.max(x, y, z) > MAX_WORKGROUPS) {
      const message = `${entry} is dispatched with ${x} × ${y} × ${z} workgroups, but an axis may have at most 65,535: loop in the shader, or declare the sizes that it supports`;
      throw new TrefoilError('gpu-validation', message);
    }
    if (x * y * z === 0) return;
    this.#commands.push((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(kernel.pipeline);
      for (const [index, group] of kernel.groups.entries()) pass.setBindGroup(index, group);
      pass.dispatchWorkgroups(x, y, z);
      pass.end();
    });
  }

  async #repeat(
    { times, flag, steps, line }: Action & { kind: 'repeat' },
    kernels: ReadonlyMap<string, EntryPipeline>,
  ): Promise<void> {
    const outer = this.#variables.iteration;
    const count = countOf(times, this.#variables, line);
    for (let iteration = 0; iteration < count; iteration++) {
      this.#setIteration(iteration);
      await this.play(steps, kernels);
      if (flag === undefined) continue;
      this.flush();
      const [word] = new Uint32Array(await this.#session.read((this.#buffers.get(flag) as Bound).buffer, 4));
      if (word !== 0) break;
    }
    this.#setIteration(outer);
  }

  #setIteration(iteration: number): void {
    this.#variables.iteration = iteration;
    if (!this.#buffers.get('params')?.layout.members?.some(({ name }) => name === 'iteration')) return;
    this.flush();
    this.#writeParams();
  }

  #writeParams(): void {
    const params = this.#buffers.get('params');
    if (!params) return;
    const words = new Uint32Array(params.boundBytes / 4);
    for (const { name, offset, type } of params.layout.members ?? [])
      if (Object.hasOwn(this.#variables, name)) words[offset / 4] = wordOf(type, this.#variables[name]);
    this.#write(params.buffer, words);
  }

  #write(buffer: GPUBuffer, words: Uint32Array<ArrayBuffer>): void {
    this.#session.guard(() => this.#session.device.queue.writeBuffer(buffer, 0, words));
  }
}
