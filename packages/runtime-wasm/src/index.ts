export { type EmbeddedModule, getWasmRuntime, hasWasmSimd, WasmRuntime } from './runtime.js';
export { WasmArray } from './wasm-array.js';
