// Holds a bare CUDA kernel for `trefoil check`. It follows the user's file, and is followed by the definition of `step`.
// Requests and answers go by descriptor 3, as src/node/frames.ts describes. A request is a line of numbers, and then its blocks of memory.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace trefoil_host {

// `usage` is the launch file's fault, and `cuda` the kernel's.
struct Fault {
  std::string text;
};

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw Fault{std::string("cuda ") + cudaGetErrorName(status) + ": " + cudaGetErrorString(status)};
}

struct Request {
  std::istringstream words;
  std::vector<std::string> frames;
  std::vector<char*> blocks;

  double number() {
    std::string word;
    words >> word;
    return std::strtod(word.c_str(), nullptr);
  }

  dim3 extent() {
    unsigned x = number(), y = number(), z = number();
    return dim3(x, y, z);
  }

  // A block's number and an offset in it; or −1 and a value.
  template <typename T>
  T argument(int position) {
    int block = number();
    double value = number();
    std::string which = "usage argument " + std::to_string(position) + " of the kernel is ";
    if constexpr (std::is_pointer_v<T>) {
      if (block < 0 && value != 0) throw Fault{which + "a pointer, but is given a number"};
      return block < 0 ? nullptr : (T)(blocks[block] + size_t(value));
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      if (block >= 0) throw Fault{which + "a number, but is given an array"};
      if constexpr (std::is_floating_point_v<T>) return T(value);
      else return T((long long)value);
    } else {
      if constexpr (std::is_constructible_v<T, float> && sizeof(T) == 2) {
        if (block < 0) return T(float(value));
      }
      if (block < 0 || frames[block + 1].size() != sizeof(T))
        throw Fault{which + "a struct, so it must be given a typed array of " + std::to_string(sizeof(T)) + " bytes"};
      alignas(T) char bytes[sizeof(T)];
      std::memcpy(bytes, frames[block + 1].data(), sizeof(T));
      return *reinterpret_cast<T*>(bytes);
    }
  }

  template <typename... Parameters>
  void run(void (*kernel)(Parameters...)) {
    dim3 grid = extent(), block = extent();
    size_t shared = number(), count = number();
    if (count != sizeof...(Parameters))
      throw Fault{"usage the kernel takes " + std::to_string(sizeof...(Parameters)) + " arguments, but args has " + std::to_string(count)};
    int position = 0;
    std::tuple<Parameters...> values{argument<Parameters>(++position)...};
    if (shared > 48 << 10) check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, int(shared)));
    std::apply([&](auto&... value) {
      void* pointers[] = {(void*)&value..., nullptr};
      check(cudaLaunchKernel((const void*)kernel, grid, block, pointers, shared, nullptr));
    }, values);
  }

  template <typename T>
  void copyTo(const T& symbol) {
    size_t block = number(), offset = number(), bytes = number();
    if (bytes > sizeof(T)) throw Fault{"usage a symbol has " + std::to_string(sizeof(T)) + " bytes, but is given " + std::to_string(bytes)};
    check(cudaMemcpyToSymbol(symbol, blocks[block] + offset, bytes, 0, cudaMemcpyDeviceToDevice));
  }
};

// Does the step of that number: launches a kernel, or fills a symbol.
void step(int number, Request& request);

inline std::vector<std::string> answer(Request& request) {
  std::vector<std::string> reply{""};
  std::vector<bool> isWritten;
  for (size_t i = 1; i < request.frames.size(); i++) {
    const std::string& bytes = request.frames[i];
    isWritten.push_back(request.number());
    request.blocks.push_back(nullptr);
    check(cudaMalloc(&request.blocks.back(), bytes.size()));
    check(cudaMemcpy(request.blocks.back(), bytes.data(), bytes.size(), cudaMemcpyHostToDevice));
  }
  for (int steps = request.number(); steps > 0; steps--) step(request.number(), request);
  check(cudaDeviceSynchronize());
  for (size_t i = 0; i < isWritten.size(); i++) {
    reply.emplace_back(isWritten[i] ? std::move(request.frames[i + 1]) : "");
    check(cudaMemcpy(reply.back().data(), request.blocks[i], reply.back().size(), cudaMemcpyDeviceToHost));
  }
  return reply;
}

inline int serve() {
  FILE *in = fdopen(3, "rb"), *out = fdopen(3, "wb");
  for (uint64_t count; std::fread(&count, 8, 1, in) == 1;) {
    std::vector<uint64_t> lengths(count);
    if (std::fread(lengths.data(), 8, count, in) != count) return 1;
    Request request;
    for (uint64_t length : lengths)
      if (std::fread(request.frames.emplace_back(length, '\0').data(), 1, length, in) != length) return 1;
    request.words.str(request.frames[0]);
    std::vector<std::string> reply;
    try {
      reply = answer(request);
    } catch (const Fault& fault) {
      reply = {fault.text};
    }
    for (char* block : request.blocks) cudaFree(block);
    lengths = {reply.size()};
    for (const std::string& frame : reply) lengths.push_back(frame.size());
    std::fflush(stdout);
    std::fwrite(lengths.data(), 8, lengths.size(), out);
    for (const std::string& frame : reply) std::fwrite(frame.data(), 1, frame.size(), out);
    std::fflush(out);
  }
  return 0;
}

}  // namespace trefoil_host

int main() { return trefoil_host::serve(); }
