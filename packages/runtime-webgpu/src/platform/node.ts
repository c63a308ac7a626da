import { isMainThread } from 'node:worker_threads';
import { messageOf, TrefoilError } from '@trefoil/core';
import type { Platform } from './browser.js';
import { whyDawnDidNotLoad } from './dawn-needs.js';
import { findSoftwareDrivers, hasSystemDrivers, VULKAN_LOADER } from './software-drivers.js';

type CreateGpu = (options: string[]) => GPU;

/** Dawn otherwise rounds timestamps to 65 µs, as a browser must. */
const DAWN_OPTIONS = ['disable-dawn-features=timestamp_quantization'];

/** Dawn zeroes workgroup memory with its own code: SwiftShader's takes twice as long to run, and far longer to compile. */
const SWIFTSHADER_OPTIONS = [`${DAWN_OPTIONS[0]},use_vulkan_zero_initialize_workgroup_memory_extension`];

const RTLD_NOW = 0x2;
const RTLD_NODELETE = 0x1000;

async function importDawn(): Promise<CreateGpu> {
  try {
    return (await import('webgpu')).create;
  } catch (cause) {
    throw new TrefoilError('backend-unavailable', whyDawnDidNotLoad(cause), { cause });
  }
}

/**
 * Dawn opens the Vulkan loader by bare name, and a running process cannot change its library path. A library
 * that is already loaded matches by name, though. Node.js loads this one, finds that it is no addon and
 * closes it, which RTLD_NODELETE turns into nothing.
 */
function preload(library: string): boolean {
  try {
    process.dlopen({ exports: {} }, library, RTLD_NOW | RTLD_NODELETE);
    return true;
  } catch (error) {
    // In Node.js's words, and in Bun's.
    return /did not self-register|napi_register_module/.test(messageOf(error));
  }
}

async function tryPlatform(create: CreateGpu, source: string): Promise<Platform | undefined> {
  const gpu = create(/swiftshader/.test(source) ? SWIFTSHADER_OPTIONS : DAWN_OPTIONS);
  const adapter = await gpu.requestAdapter().catch(() => null);
  return adapter ? { gpu, source } : undefined;
}

async function tryDriver(create: CreateGpu, manifest: string): Promise<Platform | undefined> {
  process.env.VK_DRIVER_FILES = manifest;
  // The name that loaders older than 1.3.207 read.
  process.env.VK_ICD_FILENAMES = manifest;
  try {
    return await tryPlatform(create, manifest);
  } finally {
    delete process.env.VK_DRIVER_FILES;
    delete process.env.VK_ICD_FILENAMES;
  }
}

function noAdapter(detail: string): TrefoilError {
  return new TrefoilError('backend-unavailable', `no WebGPU adapter: ${detail}`);
}

async function openVulkan(create: CreateGpu): Promise<Platform> {
  const drivers = findSoftwareDrivers();
  const hasLoader = preload(VULKAN_LOADER);
  if (!hasLoader && !drivers.some(({ loader }) => loader && preload(loader))) {
    throw noAdapter(`this machine has no Vulkan loader (${VULKAN_LOADER}) and no software driver`);
  }

  const named = process.env.VK_DRIVER_FILES || process.env.VK_ICD_FILENAMES;
  if (named) {
    const platform = await tryPlatform(create, named);
    if (!platform)
      throw noAdapter(`Dawn cannot use the driver that VK_DRIVER_FILES or VK_ICD_FILENAMES names (${named})`);
    return platform;
  }

  let platform =
    hasLoader || hasSystemDrivers() ? await tryPlatform(create, "the system's Vulkan drivers") : undefined;
  if (!platform && !isMainThread) {
    throw noAdapter(
      'a worker thread cannot choose a software driver; set VK_DRIVER_FILES before Node.js starts',
    );
  }
  for (const { manifest } of drivers) platform ??= await tryDriver(create, manifest);
  if (!platform) throw noAdapter("Dawn can use none of this machine's Vulkan drivers");
  return platform;
}

export async function openPlatform(): Promise<Platform> {
  const provided = globalThis.navigator?.gpu;
  if (provided) return { gpu: provided, source: 'navigator.gpu' };
  const create = await importDawn();
  return process.platform === 'linux' ? openVulkan(create) : { gpu: create(DAWN_OPTIONS), source: 'Dawn' };
}
