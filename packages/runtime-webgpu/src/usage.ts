// WebGPU's flag values. Node.js has no GPUBufferUsage or GPUMapMode, and a library should not add globals.

export const BufferUsage = {
  MAP_READ: 0x1,
  MAP_WRITE: 0x2,
  COPY_SRC: 0x4,
  COPY_DST: 0x8,
  UNIFORM: 0x40,
  STORAGE: 0x80,
  INDIRECT: 0x100,
  QUERY_RESOLVE: 0x200,
} as const;

export const TextureUsage = {
  COPY_SRC: 0x1,
  COPY_DST: 0x2,
  TEXTURE_BINDING: 0x4,
  STORAGE_BINDING: 0x8,
} as const;

export const COMPUTE_STAGE = 0x4;

export const MapMode = { READ: 0x1, WRITE: 0x2 } as const;

/** A buffer that shaders and copies can both read and write. */
export const STORAGE_USAGE: number = BufferUsage.STORAGE | BufferUsage.COPY_SRC | BufferUsage.COPY_DST;
export const UNIFORM_USAGE: number = BufferUsage.UNIFORM | BufferUsage.COPY_DST;
