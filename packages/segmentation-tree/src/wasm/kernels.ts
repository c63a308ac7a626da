import type { WasmRuntime } from '@trefoil/runtime-wasm';
import { embedded } from '../generated/wasm.js';

/** The exports of assembly/index.ts. */
export interface Kernels {
  splitChannels(image: number, first: number, count: number, source: number, perStep: number): void;
  chooseInImage(image: number, choices: number, scratch: number): void;
  listImage(image: number, parents: number, list: number, cache: number, scratch: number): number;
  listGraph(
    list: number,
    length: number,
    first: number,
    count: number,
    from: number,
    to: number,
    weights: number,
  ): number;
  choose(list: number, length: number, count: number, lightest: number, choices: number): void;
  choosePacked(
    list: number,
    length: number,
    count: number,
    choices: number,
    neighbourBits: bigint,
    edgeBits: bigint,
  ): void;
  merge(count: number, choices: number, parents: number, chosen: number): number;
  contract(list: number, length: number, parents: number): number;
}

export interface Module {
  runtime: WasmRuntime;
  kernels: Kernels;
}

/** As in assembly/list.ts. */
export const EDGE_WORDS = 5;
export const CACHE_WORDS: number = 2 ** 14;

export async function loadModule(runtime: WasmRuntime): Promise<Module> {
  return { runtime, kernels: await runtime.instantiate<Kernels>(embedded) };
}
