// Times CUB on the i32 file that the benchmark wrote, and writes the results beside it.
// usage: aggregated-atomics FILE COUNT SAMPLES BATCH BUCKETS. With 0 buckets it keeps the values above 0.
#include "peer.cuh"
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <numeric>

struct IsPositive {
  __host__ __device__ bool operator()(int value) const { return value > 0; }
};

int main(int argc, char **argv) {
  if (argc != 6) return 2;
  const std::string path = argv[1];
  const int count = std::atoi(argv[2]), samples = std::atoi(argv[3]), batch = std::atoi(argv[4]);
  const int buckets = std::atoi(argv[5]);
  const int *values = upload(readFile<int>(argv[1], count));
  std::printf("{");

  if (buckets == 0) {
    int *kept = allocate<int>(count), *keptCount = allocate<int>(1);
    timeOnDevice("selectMs", samples, batch, [&](void *scratch, size_t &bytes) {
      return cub::DeviceSelect::If(scratch, bytes, values, kept, keptCount, count, IsPositive());
    });
    writeFile(path + ".kept", kept, fetch(keptCount));
  } else {
    unsigned *counts = allocate<unsigned>(buckets);
    timeOnDevice("histogramMs", samples, batch, [&](void *scratch, size_t &bytes) {
      return cub::DeviceHistogram::HistogramEven(scratch, bytes, values, counts, buckets + 1, 0, buckets, count);
    });
    writeFile(path + ".counts", counts, buckets);

    // The sort gets its indices ready made, and looks only at the bits that a key can have.
    std::vector<unsigned> ascending(count);
    std::iota(ascending.begin(), ascending.end(), 0u);
    const unsigned *keys = reinterpret_cast<const unsigned *>(values), *indices = upload(ascending);
    unsigned *sortedKeys = allocate<unsigned>(count), *sortedIndices = allocate<unsigned>(count);
    int bits = 1;
    while ((1 << bits) < buckets) bits++;
    timeOnDevice("sortMs", samples, batch, [&](void *scratch, size_t &bytes) {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sortedKeys, indices, sortedIndices, count, 0, bits);
    });
    writeFile(path + ".indices", sortedIndices, count);
  }
  std::printf("\"count\": %d}\n", count);
}
