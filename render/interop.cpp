#include "render/interop.h"

#if MOTE_HAS_CUDA
#include <cuda_gl_interop.h>  // after GLEW, because it includes GL/gl.h

#include "sim/cuda_check.h"

namespace mote::render {
namespace {

using sim::CudaStatus;
using sim::status_of;

class CudaInterop final : public Interop {
 public:
  int device_of_context() override {
    unsigned count = 0;
    int device = 0;
    return status_of(cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll)).ok() && count > 0 ? device
                                                                                                  : 0;
  }

  CudaStatus register_buffer(GLuint buffer, Resource& resource) override {
    // Not WriteDiscard: the particles live in this buffer, and that flag lets the driver drop them.
    return status_of(cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsRegisterFlagsNone));
  }

  CudaStatus unregister(Resource resource) override {
    return status_of(cudaGraphicsUnregisterResource(resource));
  }

  CudaStatus map(std::span<Resource> resources, cudaStream_t stream) override {
    return status_of(cudaGraphicsMapResources(static_cast<int>(resources.size()), resources.data(), stream));
  }

  CudaStatus address(Resource resource, void*& pointer, std::size_t& bytes) override {
    return status_of(cudaGraphicsResourceGetMappedPointer(&pointer, &bytes, resource));
  }

  CudaStatus unmap(std::span<Resource> resources, cudaStream_t stream) override {
    return status_of(
        cudaGraphicsUnmapResources(static_cast<int>(resources.size()), resources.data(), stream));
  }
};

}  // namespace

std::unique_ptr<Interop> make_cuda_interop() { return std::make_unique<CudaInterop>(); }

}  // namespace mote::render
#else
std::unique_ptr<mote::render::Interop> mote::render::make_cuda_interop() { return nullptr; }
#endif
