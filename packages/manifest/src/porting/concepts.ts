import { none, type PortingRow, trefoil, webgpu } from './row.js';

export const CONCEPTS: readonly PortingRow[] = [
  trefoil(
    'Data-Parallel Algorithms',
    'reductions, scans, sorts, filters, buckets, histograms and spanning forests',
    'reduction',
    'primitives',
    'aggregated-atomics',
    'segmentation-tree',
  ),
  webgpu('Performance Strategies', '`var<workgroup>` memory, coalesced loads and subgroups carry over'),
  webgpu(
    'Cooperative Groups, Warp Intrinsics, Vote Intrinsics',
    '`workgroupBarrier`, and the `subgroups` feature, whose size varies; no group spans the grid',
  ),
  webgpu(
    'Atomic Intrinsics',
    '`atomicAdd` and its kin, on `i32` and `u32`, with relaxed order; none on floats',
  ),
  webgpu(
    'Texture, Surface Writes',
    '`textureSampleLevel`, `textureLoad` and `textureStore`; filtering f32 needs `float32-filterable`',
  ),
  trefoil(
    'Image Processing',
    'separable convolution, Gaussian blur and segmentation',
    'convolution',
    'segmentation-tree',
  ),
  trefoil(
    'Linear Algebra, CUBLAS Library, CUSPARSE Library',
    'only `dot`, `spmv` and conjugate gradients; no dense matrices',
    'reduction',
    'conjugate-gradient',
  ),
  none(
    'CUFFT Library, CURAND Library, CUSOLVER Library, NPP Library',
    'WebGPU comes with no numerical libraries',
  ),
  none('NVJPEG Library, Image Encoding, Image Decoding', "no codec on the device; use the host's"),
  trefoil('CUDA Graphs', '`captureGraph`, for dispatches only', 'runtime-webgpu'),
  webgpu(
    'CUDA Streams and Events, Asynchronous Data Transfers',
    'one queue and promises; you cannot ask that copies and dispatches overlap',
  ),
  webgpu('CUDA Runtime API, CUDA Driver API', '`GPUDevice` is the one API'),
  webgpu('Runtime Compilation', '`createShaderModule`, which always compiles at run time'),
  none('Separate Compilation', 'WGSL has no linker; join the sources'),
  none(
    'CUDA Dynamic Parallelism',
    'a shader cannot launch another; it can size one for `dispatchWorkgroupsIndirect`',
  ),
  none('Unified Memory, Multi-GPU', 'a buffer belongs to one device; copy through the host'),
  webgpu('3D Graphics, Vertex Buffers', 'a render pipeline; one buffer may be both `STORAGE` and `VERTEX`'),
  none(
    'Graphics Interop, CUDA Vulkan Interop, EGLStreams Interop, CUDA NvSci Interop',
    'nothing is shared with another graphics API; draw with the same `GPUDevice`',
  ),
  webgpu('Physically-Based Simulation', 'compute shaders in f32; WGSL has no f64'),
];
