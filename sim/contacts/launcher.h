// Runs the functors of this folder on a back end, in the order of its other work.
#pragma once

#include "sim/backend.h"

namespace mote::sim {

// An array in a back end's memory. It is not initialised.
template <class T>
class Array {
 public:
  Array(Backend& backend, std::size_t count) : buffer_(backend.allocate(count * sizeof(T))) {}
  [[nodiscard]] T* get() const { return static_cast<T*>(buffer_.get()); }

 private:
  Buffer buffer_;
};

// cpu_launcher.cpp and cuda_launcher.cu compile the templates for each functor that functors.inl lists.
class Launcher {
 public:
  explicit Launcher(Backend& backend) : backend_(backend) {}

  [[nodiscard]] Backend& backend() const { return backend_; }

#if MOTE_HAS_CUDA
#define MOTE_ON_BACKEND(name, ...) \
  (backend_.is_cuda() ? name##_on_cuda(__VA_ARGS__) : name##_on_cpu(__VA_ARGS__))
#else
#define MOTE_ON_BACKEND(name, ...) name##_on_cpu(__VA_ARGS__)
#endif

  // Calls functor(index) for each index below `count`.
  template <class Functor>
  void for_each(std::uint32_t count, const Functor& functor) {
    if (count > 0) MOTE_ON_BACKEND(for_each, count, functor);
  }

  // Joins functor(index) of each index with +, which must not depend on order. It waits.
  template <class Functor>
  typename Functor::Result reduce(std::uint32_t count, const Functor& functor) {
    return MOTE_ON_BACKEND(reduce, count, functor);
  }

  // Each start is the sum of the counts before it.
  void scan(const std::uint32_t* counts, std::uint32_t* starts, std::uint32_t count) {
    MOTE_ON_BACKEND(scan, counts, starts, count);
  }

  void clear(void* target, std::size_t bytes) { MOTE_ON_BACKEND(clear, target, bytes); }

#undef MOTE_ON_BACKEND

 private:
  template <class Functor>
  static void for_each_on_cpu(std::uint32_t count, const Functor& functor);
  template <class Functor>
  static typename Functor::Result reduce_on_cpu(std::uint32_t count, const Functor& functor);
  static void scan_on_cpu(const std::uint32_t* counts, std::uint32_t* starts, std::uint32_t count);
  static void clear_on_cpu(void* target, std::size_t bytes);

  template <class Functor>
  void for_each_on_cuda(std::uint32_t count, const Functor& functor);
  template <class Functor>
  typename Functor::Result reduce_on_cuda(std::uint32_t count, const Functor& functor);
  void scan_on_cuda(const std::uint32_t* counts, std::uint32_t* starts, std::uint32_t count);
  void clear_on_cuda(void* target, std::size_t bytes);
  std::byte* scratch(std::size_t bytes);

  Backend& backend_;
  Buffer scratch_{nullptr, nullptr};  // CUB's
  std::size_t scratch_bytes_ = 0;
};

}  // namespace mote::sim
