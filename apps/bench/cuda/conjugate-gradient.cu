// Times f32 CG by cuSPARSE and cuBLAS, with its scalars on the device and all its iterations in one CUDA graph.
// usage: conjugate-gradient FILE ROWS ENTRIES SAMPLES BATCH ITERATIONS
// FILE holds the row offsets, the columns and the values. b is all ones, and x is written beside it.
#include "peer.cuh"
#include <chrono>
#include <cublas_v2.h>
#include <cusparse.h>

static void require(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "cuBLAS or cuSPARSE gave status %d\n", status);
  std::exit(1);
}

struct Scalars {
  float rho, previousRho, curvature, alpha, minusAlpha, beta, one;
};

__global__ void findBeta(Scalars *s, bool isFirst) {
  s->beta = isFirst ? 0 : s->rho / s->previousRho;
  s->previousRho = s->rho;
  s->one = 1;
}

__global__ void findAlpha(Scalars *s) {
  s->alpha = s->rho / s->curvature;
  s->minusAlpha = -s->alpha;
}

int main(int argc, char **argv) {
  if (argc != 7) return 2;
  const int rows = std::atoi(argv[2]), entries = std::atoi(argv[3]), samples = std::atoi(argv[4]);
  const int batch = std::atoi(argv[5]), iterations = std::atoi(argv[6]);
  const auto words = readFile<int>(argv[1], rows + 1 + 2 * size_t(entries));
  const auto firstColumn = words.begin() + rows + 1, firstValue = firstColumn + entries;
  int *offsets = upload(std::vector<int>(words.begin(), firstColumn));
  int *columns = upload(std::vector<int>(firstColumn, firstValue));
  int *values = upload(std::vector<int>(firstValue, words.end()));
  float *b = upload(std::vector<float>(rows, 1));
  float *x = allocate<float>(rows), *r = allocate<float>(rows), *p = allocate<float>(rows), *q = allocate<float>(rows);
  Scalars *s = allocate<Scalars>(1);

  cudaStream_t stream;
  cublasHandle_t blas;
  cusparseHandle_t sparse;
  check(cudaStreamCreate(&stream));
  require(cublasCreate(&blas));
  require(cublasSetStream(blas, stream));
  require(cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE));
  const size_t blasBytes = 32 << 20;
  require(cublasSetWorkspace(blas, allocate<char>(blasBytes), blasBytes));
  require(cusparseCreate(&sparse));
  require(cusparseSetStream(sparse, stream));

  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t pVector, qVector;
  require(cusparseCreateCsr(&matrix, rows, rows, entries, offsets, columns, values, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  require(cusparseCreateDnVec(&pVector, rows, p, CUDA_R_32F));
  require(cusparseCreateDnVec(&qVector, rows, q, CUDA_R_32F));
  const float one = 1, zero = 0;
  const auto spmv = [&](auto step, auto last) {
    require(step(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, pVector, &zero, qVector, CUDA_R_32F,
                 CUSPARSE_SPMV_ALG_DEFAULT, last));
  };
  size_t scratchBytes;
  spmv(cusparseSpMV_bufferSize, &scratchBytes);
  void *scratch = allocate<char>(scratchBytes + 1);
  spmv(cusparseSpMV_preprocess, scratch);

  const auto solve = [&] {
    check(cudaMemsetAsync(x, 0, rows * sizeof(float), stream));
    check(cudaMemsetAsync(p, 0, rows * sizeof(float), stream));
    check(cudaMemcpyAsync(r, b, rows * sizeof(float), cudaMemcpyDeviceToDevice, stream));
    for (int i = 0; i < iterations; i++) {
      require(cublasSdot(blas, rows, r, 1, r, 1, &s->rho));
      findBeta<<<1, 1, 0, stream>>>(s, i == 0);
      require(cublasSscal(blas, rows, &s->beta, p, 1));
      require(cublasSaxpy(blas, rows, &s->one, r, 1, p, 1));
      spmv(cusparseSpMV, scratch);
      require(cublasSdot(blas, rows, p, 1, q, 1, &s->curvature));
      findAlpha<<<1, 1, 0, stream>>>(s);
      require(cublasSaxpy(blas, rows, &s->alpha, p, 1, x, 1));
      require(cublasSaxpy(blas, rows, &s->minusAlpha, q, 1, r, 1));
    }
  };
  // Once outside the capture, for whatever the libraries set up on first use.
  solve();
  check(cudaStreamSynchronize(stream));
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  solve();
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&executable, graph, 0));

  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  const auto launch = [&] {
    check(cudaEventRecord(start, stream));
    for (int i = 0; i < batch; i++) check(cudaGraphLaunch(executable, stream));
    check(cudaEventRecord(stop, stream));
    check(cudaEventSynchronize(stop));
  };
  std::printf("{");
  printSamples("deviceMs", samples, [&] {
    launch();
    float ms;
    check(cudaEventElapsedTime(&ms, start, stop));
    return double(ms) / batch / iterations;
  });
  printSamples("wallMs", samples, [&] {
    const auto begun = std::chrono::steady_clock::now();
    launch();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - begun).count() / batch / iterations;
  });
  writeFile(std::string(argv[1]) + ".x", x, rows);
  std::printf("\"rows\": %d}\n", rows);
}
