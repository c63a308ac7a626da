// What the CUDA peers share. Each prints one JSON object, with times in milliseconds for one run.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <string>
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

template <typename T> static std::vector<T> readFile(const char *path, size_t count) {
  std::vector<T> host(count);
  std::FILE *file = std::fopen(path, "rb");
  if (!file || std::fread(host.data(), sizeof(T), count, file) != count) std::exit(2);
  std::fclose(file);
  return host;
}

template <typename T> static T *upload(const std::vector<T> &host) {
  T *pointer = allocate<T>(host.size());
  check(cudaMemcpy(pointer, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return pointer;
}

// For the benchmark to check.
template <typename T> static void writeFile(const std::string &path, const T *pointer, size_t count) {
  std::vector<T> host(count);
  check(cudaMemcpy(host.data(), pointer, count * sizeof(T), cudaMemcpyDeviceToHost));
  std::FILE *file = std::fopen(path.c_str(), "wb");
  if (!file || std::fwrite(host.data(), sizeof(T), count, file) != count || std::fclose(file)) std::exit(2);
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
