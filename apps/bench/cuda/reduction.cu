// Times CUB's DeviceReduce and a pageable upload on the f32 file that the benchmark wrote.
// usage: reduction FILE COUNT SAMPLES BATCH. Prints one JSON object, with times in milliseconds for one run.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_reduce.cuh>
#include <vector>

static void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(1);
}

template <typename T> static T *allocate(size_t count) {
  T *pointer;
  check(cudaMalloc(&pointer, count * sizeof(T)));
  return pointer;
}

template <typename T> static T fetch(const T *pointer) {
  T value;
  check(cudaMemcpy(&value, pointer, sizeof(T), cudaMemcpyDeviceToHost));
  return value;
}

// The first sample is a warm-up.
template <typename Sample> static void printSamples(const char *name, int samples, Sample sample) {
  sample();
  std::printf("\"%s\": [", name);
  for (int i = 0; i < samples; i++) std::printf("%s%.6f", i ? ", " : "", sample());
  std::printf("], ");
}

// `run` has CUB's convention: with no scratch memory, it says how much it needs.
template <typename Run> static void timeOnDevice(const char *name, int samples, int batch, Run run) {
  size_t scratchBytes = 0;
  check(run(nullptr, scratchBytes));
  char *scratch = allocate<char>(scratchBytes);
  cudaEvent_t start, stop;
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  printSamples(name, samples, [&] {
    check(cudaEventRecord(start));
    for (int i = 0; i < batch; i++) check(run(scratch, scratchBytes));
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    float ms;
    check(cudaEventElapsedTime(&ms, start, stop));
    return double(ms) / batch;
  });
}

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  const int count = std::atoi(argv[2]), samples = std::atoi(argv[3]), batch = std::atoi(argv[4]);
  std::vector<float> host(count);
  std::FILE *file = std::fopen(argv[1], "rb");
  if (!file || std::fread(host.data(), sizeof(float), count, file) != size_t(count)) return 2;

  float *values = allocate<float>(count), *sum = allocate<float>(1), *largest = allocate<float>(1);
  int *index = allocate<int>(1);
  std::printf("{");
  printSamples("uploadMs", samples, [&] {
    const auto start = std::chrono::steady_clock::now();
    check(cudaMemcpy(values, host.data(), count * sizeof(float), cudaMemcpyHostToDevice));
    check(cudaDeviceSynchronize());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  });
  timeOnDevice("sumMs", samples, batch, [&](void *scratch, size_t &bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, values, sum, count);
  });
  timeOnDevice("argmaxMs", samples, batch, [&](void *scratch, size_t &bytes) {
    return cub::DeviceReduce::ArgMax(scratch, bytes, values, largest, index, count);
  });

  cudaDeviceProp properties;
  check(cudaGetDeviceProperties(&properties, 0));
  std::printf("\"sum\": %.17g, \"argmax\": %d, \"device\": \"%s\"}\n", fetch(sum), fetch(index), properties.name);
}
