#include "tests/stress/census.h"

#include <malloc.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <ranges>

#include "render/gl.h"

namespace mote::test {
namespace {

// What CUDA has handed out and not had back.
class Ledger {
 public:
  void add(const void* handle, std::size_t amount) {
    const std::lock_guard lock(mutex_);
    amounts_[handle] = static_cast<std::int64_t>(amount);
  }
  void remove(const void* handle) {
    const std::lock_guard lock(mutex_);
    amounts_.erase(handle);
  }
  std::int64_t total() {
    const std::lock_guard lock(mutex_);
    const auto amounts = amounts_ | std::views::values;
    return std::accumulate(amounts.begin(), amounts.end(), std::int64_t{0});
  }

 private:
  std::mutex mutex_;
  std::map<const void*, std::int64_t> amounts_;
};

Ledger memory;
Ledger registered;

// GL has no list of its objects, so this asks about each name. Drivers either count up or fill gaps.
std::int64_t count_gl_objects() {
  constexpr GLuint kGaps = 20000;
  const GLuint highest = kGaps + std::max({render::make_buffer().get(), render::make_texture().get(),
                                           render::make_framebuffer().get(), render::make_query().get()});
  std::int64_t count = 0;
  for (const auto exists : {glIsBuffer, &glIsTexture, glIsFramebuffer, glIsRenderbuffer, glIsVertexArray,
                            glIsQuery, glIsSampler, glIsShader, glIsProgram}) {
    for (GLuint name = 1; name <= highest; ++name) count += exists(name);
  }
  return count;
}

}  // namespace

Census take_census() {
  glFinish();
#if __GLIBC_PREREQ(2, 33)
  const auto heap = mallinfo2();
#else
  const auto heap = mallinfo();
#endif
  return {static_cast<std::int64_t>(heap.uordblks) + static_cast<std::int64_t>(heap.hblkhd), memory.total(),
          registered.total(), count_gl_objects()};
}

}  // namespace mote::test

#if MOTE_HAS_CUDA
// The linker's --wrap sends the program's calls here. They return 0 for success.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
using mote::test::memory;
using mote::test::registered;

int __real_cudaMalloc(void** address, std::size_t bytes);
int __wrap_cudaMalloc(void** address, std::size_t bytes) {
  const int status = __real_cudaMalloc(address, bytes);
  if (status == 0) memory.add(*address, bytes);
  return status;
}

int __real_cudaMallocHost(void** address, std::size_t bytes);
int __wrap_cudaMallocHost(void** address, std::size_t bytes) {
  const int status = __real_cudaMallocHost(address, bytes);
  if (status == 0) memory.add(*address, bytes);
  return status;
}

int __real_cudaGraphicsGLRegisterBuffer(void** resource, GLuint buffer, unsigned flags);
int __wrap_cudaGraphicsGLRegisterBuffer(void** resource, GLuint buffer, unsigned flags) {
  const int status = __real_cudaGraphicsGLRegisterBuffer(resource, buffer, flags);
  if (status == 0) registered.add(*resource, 1);
  return status;
}

int __real_cudaFree(void* address);
int __wrap_cudaFree(void* address) {
  memory.remove(address);
  return __real_cudaFree(address);
}

int __real_cudaFreeHost(void* address);
int __wrap_cudaFreeHost(void* address) {
  memory.remove(address);
  return __real_cudaFreeHost(address);
}

int __real_cudaGraphicsUnregisterResource(void* resource);
int __wrap_cudaGraphicsUnregisterResource(void* resource) {
  registered.remove(resource);
  return __real_cudaGraphicsUnregisterResource(resource);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif
