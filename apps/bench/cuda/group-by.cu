// Times CUB's segmented sum, with the file and the arguments of group-by.py. It has no sum of columns.
#include "peer.cuh"
#include <cub/device/device_segmented_reduce.cuh>

int main(int argc, char **argv) {
  if (argc < 5) return 2;
  const std::string path = argv[1];
  const int count = std::atoi(argv[2]), samples = std::atoi(argv[3]), batch = std::atoi(argv[4]);
  size_t length = count;
  for (int i = 5; i < argc; i += 2)
    if (std::atoi(argv[i]) == 2) length += std::atoi(argv[i + 1]) + 1;
  const int *words = upload(readFile<int>(argv[1], length)), *rest = words + count;
  const float *values = reinterpret_cast<const float *>(words);
  float *sums = allocate<float>(count);
  std::printf("{");

  for (int i = 5; i < argc; i += 2) {
    const int axis = std::atoi(argv[i]), size = std::atoi(argv[i + 1]), parts = axis == 2 ? size : count / size;
    if (axis == 0) continue;
    const int *offsets = rest;
    if (axis == 2) {
      rest += parts + 1;
    } else {
      std::vector<int> starts(parts + 1);
      for (int row = 0; row <= parts; row++) starts[row] = row * size;
      offsets = upload(starts);
    }
    const std::string name = std::to_string((i - 5) / 2);
    // Short segments take milliseconds, and need no batch to hide the timer.
    timeOnDevice(name.c_str(), samples, parts > count / 256 ? 1 : batch, [&](void *scratch, size_t &bytes) {
      return cub::DeviceSegmentedReduce::Sum(scratch, bytes, values, sums, parts, offsets, offsets + 1);
    });
    writeFile(path + "." + name, sums, parts);
  }
  std::printf("\"count\": %d}\n", count);
}
