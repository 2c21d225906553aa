// The GL buffers that functors write: vertex buffers, trails, the sorted indices and the points' picture.
//
// With interop, functors update the buffers in place. Otherwise the state stays in the back end's own
// memory and is copied in at each unmap. Either way: map, advance, unmap, draw.
#pragma once

#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "render/interop.h"
#include "sim/simulation.h"

namespace mote::render {

class ParticleBuffers {
 public:
  // While it lives, the pages belong to the back end and GL must not touch them.
  class Mapping {
   public:
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    [[nodiscard]] sim::Pages pages() const { return owner_.pages_; }
    // Hands the particles to GL. The destructor only gives the buffers back, as after an exception.
    void unmap();

   private:
    friend class ParticleBuffers;
    explicit Mapping(ParticleBuffers& owner) : owner_(owner) {}
    ParticleBuffers& owner_;
  };

  // Finds out whether interop works, by trying it. `interop` may be null if the back end is the CPU.
  ParticleBuffers(sim::Backend& backend, Interop* interop);
  ParticleBuffers(const ParticleBuffers&) = delete;
  ParticleBuffers& operator=(const ParticleBuffers&) = delete;
  ~ParticleBuffers();

  // Returns whether the sizes changed, in which case the contents are lost.
  bool resize(const std::vector<std::size_t>& page_bytes);
  [[nodiscard]] Mapping map();

  // Says that GL has written the page, and that functors are to read it at the next map().
  void take_from_gl(std::size_t page);

  [[nodiscard]] GLuint buffer(std::size_t page) const { return buffers_.at(page).get(); }
  [[nodiscard]] bool uses_interop() const { return interop_ != nullptr; }
  // Empty unless CUDA runs and had to give up interop.
  [[nodiscard]] const std::string& interop_failure() const { return interop_failure_; }
  // How particles reach GL, and why.
  [[nodiscard]] std::string describe_path() const;

 private:
  void require_context_thread() const;
  void release();
  void unregister_all();
  sim::CudaStatus share_with_cuda();
  sim::CudaStatus map_resources();
  sim::CudaStatus unmap_resources();
  void upload();

  sim::Backend& backend_;
  Interop* interop_;
  std::string interop_failure_;
  std::thread::id context_thread_ = std::this_thread::get_id();
  std::vector<std::size_t> page_bytes_;
  std::vector<GlObject> buffers_;
  std::vector<Interop::Resource> resources_;
  std::optional<sim::PlainPages> staging_;
  std::vector<float4*> pages_;  // valid only while mapped
  bool mapped_ = false;
};

}  // namespace mote::render
