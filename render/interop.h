// The CUDA-GL interop calls, behind an interface so that tests can make each one fail.
// The GL context must be current on the calling thread.
#pragma once

#include <memory>
#include <span>

#include "render/gl.h"
#include "sim/cuda_driver.h"

struct cudaGraphicsResource;  // NOLINT(readability-identifier-naming): CUDA's name

namespace mote::render {

class Interop {
 public:
  using Resource = cudaGraphicsResource*;

  virtual ~Interop() = default;
  // The CUDA device that the GL context draws on, or 0 if there is none. Only a preference: whether
  // sharing works is found by trying it.
  virtual int device_of_context() = 0;
  virtual sim::CudaStatus register_buffer(GLuint buffer, Resource& resource) = 0;
  virtual sim::CudaStatus unregister(Resource resource) = 0;
  virtual sim::CudaStatus map(std::span<Resource> resources, CUstream_st* stream) = 0;
  virtual sim::CudaStatus address(Resource resource, void*& pointer, std::size_t& bytes) = 0;
  virtual sim::CudaStatus unmap(std::span<Resource> resources, CUstream_st* stream) = 0;
};

// Null in a build without CUDA.
std::unique_ptr<Interop> make_cuda_interop();

}  // namespace mote::render
