#include "render/particle_buffers.h"

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>

#include "sim/error.h"
#include "sim/host_memory.h"

namespace mote::render {
namespace {

constexpr std::size_t kProbeBytes = 4096;
constexpr int kInvalidValue = 1;  // cudaErrorInvalidValue

GlObject allocate_buffer(std::size_t bytes) {
  GlObject buffer = make_buffer();
  glBindBuffer(GL_ARRAY_BUFFER, buffer.get());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
  check_gl("hold the particles");
  GLint64 granted = 0;
  glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &granted);
  if (static_cast<std::size_t>(granted) != bytes) {
    throw Unavailable(
        fmt::format("OpenGL refused a vertex buffer of {}", sim::format_bytes(static_cast<double>(bytes))));
  }
  return buffer;
}

}  // namespace

ParticleBuffers::ParticleBuffers(sim::Backend& backend, Interop* interop)
    : backend_(backend), interop_(backend.is_cuda() ? interop : nullptr) {
  resize({kProbeBytes});
}

ParticleBuffers::~ParticleBuffers() { release(); }

void ParticleBuffers::require_context_thread() const {
  if (std::this_thread::get_id() != context_thread_) {
    throw std::logic_error(
        "the particle buffers can only be used on the thread that owns the OpenGL context");
  }
  if (mapped_) throw std::logic_error("the particle buffers are already mapped");
}

void ParticleBuffers::unregister_all() {
  for (Interop::Resource resource : resources_)
    interop_->unregister(resource).report("unregister a vertex buffer");
  resources_.clear();
}

void ParticleBuffers::release() {
  unregister_all();  // first: deleting a buffer that is still registered can hang the driver
  buffers_.clear();
  staging_.reset();
  page_bytes_.clear();
}

bool ParticleBuffers::resize(const std::vector<std::size_t>& page_bytes) {
  require_context_thread();
  if (page_bytes == page_bytes_) return false;
  release();
  try {
    page_bytes_ = page_bytes;
    for (const std::size_t bytes : page_bytes) buffers_.push_back(allocate_buffer(bytes));
    if (uses_interop()) {
      if (const sim::CudaStatus status = share_with_cuda(); !status.ok()) {
        interop_failure_ = fmt::format(
            "CUDA cannot share OpenGL's buffers ({}), so particles are copied through the host. With two "
            "GPUs, try {}",
            status.describe(), "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia");
        tell(interop_failure_);  // at once: if the fault is sticky, the next call ends the program
        unregister_all();
        interop_ = nullptr;
      }
    }
    if (!uses_interop()) staging_.emplace(backend_, page_bytes);
  } catch (...) {
    release();
    throw;
  }
  return true;
}

sim::CudaStatus ParticleBuffers::share_with_cuda() {
  for (const GlObject& buffer : buffers_) {
    Interop::Resource resource = nullptr;
    if (sim::CudaStatus status = interop_->register_buffer(buffer.get(), resource); !status.ok())
      return status;
    resources_.push_back(resource);
  }
  const sim::CudaStatus status = map_resources();
  return status.ok() ? unmap_resources() : status;
}

// One call maps every page, since each call costs about as much as a small frame.
sim::CudaStatus ParticleBuffers::map_resources() {
  pages_.clear();
  if (resources_.empty()) return {};
  if (sim::CudaStatus status = interop_->map(resources_, backend_.stream()); !status.ok()) return status;
  for (std::size_t page = 0; page < resources_.size(); ++page) {
    void* pointer = nullptr;
    std::size_t bytes = 0;
    sim::CudaStatus status = interop_->address(resources_[page], pointer, bytes);
    if (status.ok() &&
        (bytes < page_bytes_[page] || reinterpret_cast<std::uintptr_t>(pointer) % alignof(float4) != 0)) {
      status = {kInvalidValue, "the mapped buffer is too short or is not aligned for float4"};
    }
    if (!status.ok()) {
      (void)unmap_resources();  // the first error is the one to show
      return status;
    }
    pages_.push_back(static_cast<float4*>(pointer));
  }
  return {};
}

sim::CudaStatus ParticleBuffers::unmap_resources() {
  return resources_.empty() ? sim::CudaStatus{} : interop_->unmap(resources_, backend_.stream());
}

void ParticleBuffers::upload() {
  for (std::size_t page = 0; page < buffers_.size(); ++page) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer(page));
    void* vertices = glMapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(page_bytes_[page]),
                                      GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    check_gl("map a vertex buffer");
    backend_.download(vertices, pages_[page], page_bytes_[page]);
    glUnmapBuffer(GL_ARRAY_BUFFER);
  }
}

void ParticleBuffers::take_from_gl(std::size_t page) {
  if (!staging_) return;
  glBindBuffer(GL_ARRAY_BUFFER, buffer(page));
  const void* written = glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
  check_gl("map a buffer");
  backend_.upload(staging_->pages()[page], written, page_bytes_[page]);
  glUnmapBuffer(GL_ARRAY_BUFFER);
}

ParticleBuffers::Mapping ParticleBuffers::map() {
  require_context_thread();
  if (staging_) {
    pages_.assign(staging_->pages().begin(), staging_->pages().end());
  } else {
    map_resources().require("map the vertex buffers");
  }
  mapped_ = true;
  return Mapping(*this);
}

void ParticleBuffers::Mapping::unmap() {
  if (!std::exchange(owner_.mapped_, false)) return;
  owner_.unmap_resources().require("unmap the vertex buffers");
  if (owner_.staging_) owner_.upload();
}

ParticleBuffers::Mapping::~Mapping() {
  if (std::exchange(owner_.mapped_, false)) owner_.unmap_resources().report("unmap the vertex buffers");
}

std::string ParticleBuffers::describe_path() const {
  if (uses_interop()) return "in use: CUDA updates the vertex buffer in place";
  if (backend_.is_cuda()) return "not in use: " + interop_failure_;
  return "not in use: the CPU runs the functors, and uploads the particles each frame";
}

}  // namespace mote::render
