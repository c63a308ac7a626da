// Square tiles of a and b go through shared memory.
template <int TILE>
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE];
  int across = (n + TILE - 1) / TILE, x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.x / across * TILE + y, column = blockIdx.x % across * TILE + x;
  float total = 0;
  for (int start = 0; start < k; start += TILE) {
    tileA[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    tileB[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++) total += tileA[y][i] * tileB[i][x];
    __syncthreads();  // before the next tiles
  }
  if (row < m && column < n) c[row * n + column] = total;
}
