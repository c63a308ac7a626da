// Trefoil's declarations name GPUDevice and its kin. A user's project may have those from lib.dom, from @webgpu/types, or not at all,
// and the first two clash. So core declares them as interfaces, which merge with either, and fills them in only where neither is there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** What @webgpu/types takes from lib.dom. */
const STAND_INS = {
  AddEventListenerOptions: 'object',
  BufferSource: 'ArrayBufferView | ArrayBuffer',
  DOMException: 'Error',
  Event: 'object',
  EventInit: 'object',
  EventListenerOptions: 'object',
  EventListenerOrEventListenerObject: 'object',
  EventTarget: 'object',
  HTMLImageElement: 'never',
  ImageBitmap: 'never',
  ImageData: 'never',
  PredefinedColorSpace: 'string',
  VideoFrame: 'never',
};

/** @returns {string[]} the lines of a module, made from the @webgpu/types of the package in the working directory */
export function webGpuTypes() {
  const [licence, types] = ['LICENSE', 'dist/index.d.ts'].map((file) =>
    readFileSync(join('node_modules', '@webgpu', 'types', file), 'utf8'),
  );
  const interfaces = new Set(types.match(/(?<=^interface )GPU\w*/gm));
  return [
    `/*! The namespace is @webgpu/types.\n${licence}*/`,
    'export declare namespace WebGpu {',
    ...Object.entries(STAND_INS).map(([name, type]) => `type ${name} = ${type};`),
    types.replace(/^declare var/gm, 'var'),
    '}',
    "type UnlessDeclared<Type> = 'GPUDevice' extends keyof typeof globalThis ? object : Type;",
    'declare global {',
    ...[...interfaces].map((name) => `interface ${name} extends UnlessDeclared<WebGpu.${name}> {}`),
    // Other names of the host's that the declarations use. These too merge with lib.dom's or Node.js's.
    ...['AbortSignal', 'MessagePort', 'ReadableStream<R = any>', 'URL'].map((name) => `interface ${name} {}`),
    'namespace WebAssembly { interface Memory {} interface Module {} }',
    '}',
  ];
}
