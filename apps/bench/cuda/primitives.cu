// Times CUB on the u32 file that the benchmark wrote, and writes the results beside it.
// usage: primitives FILE COUNT SAMPLES BATCH. A pair's value is its key's index.
#include "peer.cuh"
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <numeric>

int main(int argc, char **argv) {
  if (argc != 5) return 2;
  const std::string path = argv[1];
  const int count = std::atoi(argv[2]), samples = std::atoi(argv[3]), batch = std::atoi(argv[4]);
  std::vector<unsigned> ascending(count);
  std::iota(ascending.begin(), ascending.end(), 0u);
  const unsigned *keys = upload(readFile<unsigned>(argv[1], count)), *values = upload(ascending);
  unsigned *result = allocate<unsigned>(count), *sortedValues = allocate<unsigned>(count);
  std::printf("{");

  timeOnDevice("scan", samples, batch, [&](void *scratch, size_t &bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, keys, result, count);
  });
  writeFile(path + ".scan", result, count);
  timeOnDevice("keys", samples, batch, [&](void *scratch, size_t &bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, result, count);
  });
  writeFile(path + ".keys", result, count);
  timeOnDevice("pairs", samples, batch, [&](void *scratch, size_t &bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, result, values, sortedValues, count);
  });
  writeFile(path + ".pairs", sortedValues, count);
  std::printf("\"count\": %d}\n", count);
}
