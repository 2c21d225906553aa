// The lessons' kernels, behind an interface with no CUDA header. Bytes cross it and types do not, so the two
// compilers are free to disagree.
#pragma once

#include <memory>

#include "app/lessons/outcome.h"
#include "sim/backend.h"

namespace mote::lessons {

enum class Specimen : std::uint8_t { functor_shift, struct_size, array_stride, arch_only_member };
enum class PackedKernel : std::uint8_t { fill, shuffle };

constexpr std::size_t kByteValues = 256;

// Each call waits for its kernel, and throws a DeviceFault that names the step that failed.
class Gpu {
 public:
  virtual ~Gpu() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string error_name(int code) const = 0;

  // CUDA keeps a current device for each thread.
  virtual void use_on_this_thread() {}

  // The size of the type in the kernel, and then what its Fields read.
  virtual Numbers read_fields(Specimen specimen, Variant variant, const Bytes& bytes) = 0;

  // Where a packed launch's pointers should point. It is zeroed before each launch.
  [[nodiscard]] virtual std::uint64_t output_address() const = 0;
  // Hands `arguments` to cuLaunchKernel as one buffer. Returns the first 16 bytes of the output.
  virtual Bytes launch_packed(PackedKernel kernel, Variant variant, Bytes arguments) = 0;

  // What a kernel fetches from a texture of kByteValues `texels`.
  virtual Bytes fetch_texels(Variant variant, const Bytes& texels) = 0;

  // The launch's error code, that of a later call, and the sum if there was no error. The broken variant
  // ends all CUDA work in this process.
  virtual Numbers add_floats(Variant variant, const std::vector<float>& buffer) = 0;

  virtual std::vector<Speed> time_loads() = 0;
};

// Null unless `backend` is a real CUDA device. It must outlive the result.
std::unique_ptr<Gpu> open_gpu(sim::Backend& backend);

}  // namespace mote::lessons
