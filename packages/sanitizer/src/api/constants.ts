// WebGPU's flags, features and limits.

export const GPUBufferUsage = {
  MAP_READ: 1,
  MAP_WRITE: 2,
  COPY_SRC: 4,
  COPY_DST: 8,
  INDEX: 16,
  VERTEX: 32,
  UNIFORM: 64,
  STORAGE: 128,
  INDIRECT: 256,
  QUERY_RESOLVE: 512,
} as const;
export const GPUTextureUsage = {
  COPY_SRC: 1,
  COPY_DST: 2,
  TEXTURE_BINDING: 4,
  STORAGE_BINDING: 8,
  RENDER_ATTACHMENT: 16,
} as const;
export const GPUMapMode = { READ: 1, WRITE: 2 } as const;
export const GPUShaderStage = { VERTEX: 1, FRAGMENT: 2, COMPUTE: 4 } as const;
export const GPUColorWrite = { RED: 1, GREEN: 2, BLUE: 4, ALPHA: 8, ALL: 15 } as const;

export const FEATURES: readonly string[] = [
  'core-features-and-limits',
  'subgroups',
  'shader-f16',
  'timestamp-query',
  'float32-filterable',
  'bgra8unorm-storage',
  'texture-formats-tier1',
  'texture-formats-tier2',
];

export const LANGUAGE_FEATURES: readonly string[] = [
  'readonly_and_readwrite_storage_textures',
  'packed_4x8_integer_dot_product',
  'unrestricted_pointer_parameters',
  'pointer_composite_access',
  'uniform_buffer_standard_layout',
  'subgroup_id',
  'subgroup_uniformity',
  'texture_and_sampler_let',
  'texture_formats_tier1',
  'linear_indexing',
  'immediate_address_space',
  'swizzle_assignment',
];

/** The default, which every device has, and the best that a program may ask for. */
const LIMITS = {
  maxTextureDimension1D: [8192, 32_768],
  maxTextureDimension2D: [8192, 32_768],
  maxTextureDimension3D: [2048, 16_384],
  maxTextureArrayLayers: [256, 2048],
  maxBindGroups: [4, 8],
  maxBindGroupsPlusVertexBuffers: [24, 32],
  maxImmediateSize: [64, 256],
  maxBindingsPerBindGroup: [1000, 65_535],
  maxDynamicUniformBuffersPerPipelineLayout: [8, 64],
  maxDynamicStorageBuffersPerPipelineLayout: [4, 64],
  maxSampledTexturesPerShaderStage: [16, 128],
  maxSamplersPerShaderStage: [16, 128],
  maxStorageBuffersPerShaderStage: [8, 128],
  maxStorageBuffersInVertexStage: [8, 128],
  maxStorageBuffersInFragmentStage: [8, 128],
  maxStorageTexturesPerShaderStage: [4, 128],
  maxStorageTexturesInVertexStage: [4, 128],
  maxStorageTexturesInFragmentStage: [4, 128],
  maxUniformBuffersPerShaderStage: [12, 128],
  maxUniformBufferBindingSize: [2 ** 16, 2 ** 32],
  maxStorageBufferBindingSize: [2 ** 27, 2 ** 32],
  minUniformBufferOffsetAlignment: [256, 4],
  minStorageBufferOffsetAlignment: [256, 4],
  maxVertexBuffers: [8, 32],
  maxBufferSize: [2 ** 28, 2 ** 32],
  maxVertexAttributes: [16, 32],
  maxVertexBufferArrayStride: [2048, 2048],
  maxInterStageShaderVariables: [16, 32],
  maxColorAttachments: [8, 8],
  maxColorAttachmentBytesPerSample: [32, 128],
  maxComputeWorkgroupStorageSize: [2 ** 14, 2 ** 16],
  maxComputeInvocationsPerWorkgroup: [256, 1024],
  maxComputeWorkgroupSizeX: [256, 1024],
  maxComputeWorkgroupSizeY: [256, 1024],
  maxComputeWorkgroupSizeZ: [64, 1024],
  maxComputeWorkgroupsPerDimension: [65_535, 2 ** 31 - 1],
} as const;

export type Limits = Readonly<Record<keyof typeof LIMITS, number>>;

/** The defaults, bettered by what is asked for. `refuse` makes the error for a request that cannot be met. */
export function limitsWith(
  asked: Readonly<Record<string, number | undefined>>,
  refuse: (message: string) => Error,
): Limits {
  const limits = Object.fromEntries(Object.entries(LIMITS).map(([name, [usual]]) => [name, usual as number]));
  // A program may pass another adapter's limits, which are getters on a prototype.
  for (const name in asked) {
    if (asked[name] === undefined) continue;
    if (!Object.hasOwn(LIMITS, name)) throw refuse(`${name} is not a limit of WebGPU's`);
    const [value, [usual, best], better] = [
      Number(asked[name]),
      LIMITS[name as keyof Limits],
      name.startsWith('min') ? Math.min : Math.max,
    ];
    if (better(value, best) !== best)
      throw refuse(`${name} is ${asked[name]}, but the sanitizer offers no better than ${best}`);
    limits[name] = better(value, usual);
  }
  return Object.freeze(limits) as Limits;
}
