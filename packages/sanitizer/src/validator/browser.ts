/** The browser's own WebGPU, which a page may replace with the sanitizer once it has one. */
export function findGpu(): () => Promise<GPU | undefined> {
  const gpu = globalThis.navigator?.gpu;
  return async () => gpu;
}
