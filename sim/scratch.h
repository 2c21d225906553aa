// Memory that is kept from one use to the next, one use at a time. It is also an allocator for Thrust, which
// would otherwise call cudaMalloc and cudaFree in each reduction or sort.
#pragma once

#include "sim/backend.h"

namespace mote::sim {

class Scratch {
 public:
  using value_type = char;

  explicit Scratch(Backend& backend) : backend_(backend) {}

  char* allocate(std::size_t bytes) {
    if (bytes > size_) {
      buffer_.reset();
      size_ = 0;
      buffer_ = backend_.allocate(bytes);
      size_ = bytes;
    }
    return static_cast<char*>(buffer_.get());
  }
  void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}

 private:
  Backend& backend_;
  Buffer buffer_{nullptr, nullptr};
  std::size_t size_ = 0;
};

}  // namespace mote::sim
