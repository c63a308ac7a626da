// A block takes a row. Each warp reduces by shuffles, and the warps meet in shared memory.
constexpr int WARPS = 4;

template <bool IsMax>
__device__ float blockReduce(float own) {
  __shared__ float parts[WARPS];
  for (int mask = 16; mask > 0; mask /= 2) {
    float other = __shfl_xor_sync(~0u, own, mask);
    own = IsMax ? fmaxf(own, other) : own + other;
  }
  if (threadIdx.x % 32 == 0) parts[threadIdx.x / 32] = own;
  __syncthreads();
  own = parts[0];
  for (int warp = 1; warp < WARPS; warp++) own = IsMax ? fmaxf(own, parts[warp]) : own + parts[warp];
  return own;
}

__global__ void softmax(const float* in, float* out, int columns, long long inStride, long long outStride) {
  in += blockIdx.x * inStride;
  out += blockIdx.x * outStride;
  float most = -INFINITY, total = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) most = fmaxf(most, in[i]);
  most = blockReduce<true>(most);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) total += __expf(in[i] - most);
  total = blockReduce<false>(total);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) out[i] = __fdividef(__expf(in[i] - most), total);
}
