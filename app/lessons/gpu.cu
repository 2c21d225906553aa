#include <cudaTypedefs.h>

#include <algorithm>
#include <type_traits>

#include "app/bench/timing.h"
#include "app/lessons/code/arch_only_member.h"
#include "app/lessons/code/array_stride.h"
#include "app/lessons/code/functor_shift.h"
#include "app/lessons/code/misaligned_load.h"
#include "app/lessons/code/nan_from_int.h"
#include "app/lessons/code/packed_arguments.h"
#include "app/lessons/code/struct_size.h"
#include "app/lessons/code/texture_read.h"
#include "app/lessons/code/vector_loads.h"
#include "app/lessons/gpu.h"
#include "sim/cuda_check.h"
#include "sim/error.h"

namespace mote::lessons {
namespace {

constexpr std::size_t kRoom = 1024;  // bytes; more than any lesson sends or gets back
constexpr int kThreads = 256;

// What a kernel found.
struct Findings {
  int count;
  double numbers[63];

  template <class T>
  MOTE_HD void operator()(const char* /*name*/, T number) {
    numbers[count++] = static_cast<double>(number);
  }
};
static_assert(sizeof(Findings) <= kRoom);

template <class T, class Fields>
__global__ void read_argument(T value, Findings* findings) {
  (*findings)("size", sizeof(T));
  Fields::visit(value, *findings);
}

template <class T>
__global__ void read_array(const T* values, Findings* findings) {
  (*findings)("size", sizeof(T));
  for (int index = 0; index < array_stride::kEmitters; ++index)
    array_stride::Fields::visit(values[index], *findings);
}

template <class Particles>
__global__ void load_all(Particles particles, float* sums) {
  const auto index = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  sums[index] = vector_loads::load(particles, index);
}

template <class Broken, class Fixed>
const void* pick(Variant variant, Broken* broken, Fixed* fixed) {
  return variant == Variant::broken ? reinterpret_cast<const void*>(broken)
                                    : reinterpret_cast<const void*>(fixed);
}

const void* reader_of(Specimen specimen, Variant variant) {
  switch (specimen) {
    case Specimen::functor_shift:
      return pick(variant, read_argument<functor_shift::broken::Closure, functor_shift::Fields>,
                  read_argument<functor_shift::fixed::Closure, functor_shift::Fields>);
    case Specimen::struct_size:
      return pick(variant, read_argument<struct_size::broken::Emitter, struct_size::Fields>,
                  read_argument<struct_size::fixed::Emitter, struct_size::Fields>);
    case Specimen::array_stride:
      return pick(variant, read_array<array_stride::broken::Emitter>,
                  read_array<array_stride::fixed::Emitter>);
    case Specimen::arch_only_member:
      break;
  }
  return pick(variant, read_argument<arch_only_member::broken::Jet, arch_only_member::Fields>,
              read_argument<arch_only_member::fixed::Jet, arch_only_member::Fields>);
}

void require(cudaError_t error, const char* action) { sim::status_of(error).require(action); }

template <class Particles>
void launch_loads(Particles particles, std::size_t count, float* sums, cudaStream_t stream) {
  load_all<<<count / kThreads, kThreads, 0, stream>>>(particles, sums);
  require(cudaGetLastError(), "launch the timed loads");
}

// The driver API comes through the runtime, because linking it would stop the program from starting where
// there is no driver.
template <class Function>
class DriverCall {
 public:
  explicit DriverCall(const char* name) : name_(name) {
    constexpr unsigned kInterfaceVersion = 12000;
    void* address = nullptr;
    require(
        cudaGetDriverEntryPointByVersion(name, &address, kInterfaceVersion, cudaEnableLegacyStream, nullptr),
        "look up a function of the driver");
    if (address == nullptr) throw Unavailable(std::string("the driver has no ") + name);
    function = reinterpret_cast<Function>(address);
  }

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    const CUresult result = function(arguments...);
    if (result != CUDA_SUCCESS) throw DeviceFault(name_ + " failed with error " + std::to_string(result));
  }

  Function function = nullptr;

 private:
  std::string name_;
};

class CudaGpu final : public Gpu {
 public:
  explicit CudaGpu(sim::Backend& backend)
      : backend_(backend), input_(backend.allocate(kRoom)), output_(backend.allocate(kRoom)) {
    require(cudaGetDevice(&device_), "find the current device");
  }

  void use_on_this_thread() override { require(cudaSetDevice(device_), "choose the device"); }

  [[nodiscard]] std::string name() const override { return backend_.device_name(); }
  [[nodiscard]] std::string error_name(int code) const override {
    return cudaGetErrorName(static_cast<cudaError_t>(code));
  }
  [[nodiscard]] std::uint64_t output_address() const override {
    return reinterpret_cast<std::uintptr_t>(output_.get());
  }

  Numbers read_fields(Specimen specimen, Variant variant, const Bytes& bytes) override {
    // The launch copies as many bytes as the device's type has. Zeros stand where a real program would have
    // whatever lies next in memory.
    Bytes padded = bytes;
    padded.resize(kRoom);
    void* array = prepare(padded.data(), padded.size());
    launch(reader_of(specimen, variant), 1,
           specimen == Specimen::array_stride ? static_cast<void*>(&array) : padded.data());
    const auto findings = result<Findings>();
    return {findings.numbers, findings.numbers + findings.count};
  }

  Bytes launch_packed(PackedKernel kernel, Variant variant, Bytes arguments) override {
    using nan_from_int::shuffle;
    const void* symbol = kernel == PackedKernel::fill
                             ? pick(variant, packed_arguments::broken::fill, packed_arguments::fixed::fill)
                             : pick(variant, shuffle<nan_from_int::broken::to_output>,
                                    shuffle<nan_from_int::fixed::to_output>);
    cudaFunction_t function = nullptr;
    require(cudaGetFuncBySymbol(&function, symbol), "find the lesson's kernel");
    clear_output();
    std::size_t size = arguments.size();
    std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, arguments.data(), CU_LAUNCH_PARAM_BUFFER_SIZE,
                               &size, CU_LAUNCH_PARAM_END};
    const DriverCall<PFN_cuLaunchKernel_v4000> launch_kernel("cuLaunchKernel");
    launch_kernel(function, 1, 1, 1, 1, 1, 1, 0, backend_.stream(), nullptr, extra.data());
    const auto output = result<std::array<std::uint8_t, sizeof(int4)>>();
    return {output.begin(), output.end()};
  }

  Bytes fetch_texels(Variant variant, const Bytes& texels) override {
    CUDA_RESOURCE_DESC resource;
    std::memset(&resource, 0, sizeof resource);  // braces would clear only the union's first member
    resource.resType = CU_RESOURCE_TYPE_LINEAR;
    resource.res.linear = {reinterpret_cast<CUdeviceptr>(prepare(texels.data(), texels.size())),
                           CU_AD_FORMAT_UNSIGNED_INT8, 1, texels.size()};
    CUDA_TEXTURE_DESC description{};
    std::fill_n(description.addressMode, 3, CU_TR_ADDRESS_MODE_CLAMP);
    (variant == Variant::broken ? texture_read::broken::describe
                                : texture_read::fixed::describe)(description);

    const DriverCall<PFN_cuTexObjectCreate_v5000> create("cuTexObjectCreate");
    const DriverCall<PFN_cuTexObjectDestroy_v5000> destroy("cuTexObjectDestroy");
    CUtexObject texture = 0;
    create(&texture, &resource, &description, nullptr);
    const auto release = [&destroy](const CUtexObject* made) { destroy.function(*made); };
    const std::unique_ptr<CUtexObject, decltype(release)> owner(&texture, release);
    launch(reinterpret_cast<const void*>(texture_read::fetch), kByteValues, &texture);
    const auto fetched = result<std::array<std::uint8_t, kByteValues>>();
    return {fetched.begin(), fetched.end()};
  }

  Numbers add_floats(Variant variant, const std::vector<float>& buffer) override {
    float* first =
        static_cast<float*>(prepare(buffer.data(), buffer.size() * sizeof(float))) + misaligned_load::kFirst;
    launch(pick(variant, misaligned_load::broken::add, misaligned_load::fixed::add), 1,
           static_cast<void*>(&first));
    const cudaError_t fault = cudaStreamSynchronize(backend_.stream());
    (void)cudaGetLastError();  // which would clear any ordinary error
    void* memory = nullptr;
    const cudaError_t later = cudaMalloc(&memory, kRoom);
    Numbers numbers{static_cast<double>(fault), static_cast<double>(later)};
    if (later == cudaSuccess) require(cudaFree(memory), "free memory");
    if (fault == cudaSuccess) numbers.push_back(result<float>());
    return numbers;
  }

  // Once, so that both variants show the same figures.
  std::vector<Speed> time_loads() override {
    if (speeds_.empty()) speeds_ = measure_loads();
    return speeds_;
  }

 private:
  std::vector<Speed> measure_loads() {
    // Several times the largest L2 cache, where there is room.
    const std::size_t count =
        std::min(std::size_t{1} << 25, backend_.free_bytes() / (4 * sizeof(float4))) / kThreads * kThreads;
    const sim::Buffer particles = backend_.allocate(count * sizeof(float4));
    const sim::Buffer sums = backend_.allocate(count * sizeof(float));
    require(cudaMemsetAsync(particles.get(), 1, count * sizeof(float4), backend_.stream()), "fill memory");
    const std::unique_ptr<sim::Timer> timer = backend_.make_timer();
    const auto speed = [&](auto stored, std::size_t bytes_each) {
      const auto load = [&] {
        launch_loads(stored, count, static_cast<float*>(sums.get()), backend_.stream());
      };
      const double ms = app::measure(*timer, load).median;
      return static_cast<double>(count * (bytes_each + sizeof(float))) / ms / 1e6;
    };
    const void* start = particles.get();
    const auto* x = static_cast<const float*>(start);
    using vector_loads::Arrays;
    using vector_loads::Quad;
    return {{"Quad", speed(static_cast<const Quad*>(start), sizeof(Quad)), Variant::broken},
            {"float3", speed(static_cast<const float3*>(start), sizeof(float3)), Variant::broken},
            {"float4", speed(static_cast<const float4*>(start), sizeof(float4)), Variant::fixed},
            {"Arrays", speed(Arrays{x, x + count, x + 2 * count, x + 3 * count}, 4 * sizeof(float)),
             Variant::fixed}};
  }

  void clear_output() {
    require(cudaMemsetAsync(output_.get(), 0, kRoom, backend_.stream()), "clear the lesson's output");
  }

  // Returns where the input lies on the device.
  void* prepare(const void* input, std::size_t bytes) {
    backend_.upload(input_.get(), input, bytes);
    clear_output();
    return input_.get();
  }

  // For kernels that take one argument and then the output.
  void launch(const void* kernel, unsigned threads, void* argument) {
    void* output = output_.get();
    std::array<void*, 2> arguments{argument, static_cast<void*>(&output)};
    require(cudaLaunchKernel(kernel, dim3(1), dim3(threads), arguments.data(), 0, backend_.stream()),
            "launch the lesson's kernel");
  }

  template <class T>
  T result() {
    T value{};
    backend_.download(&value, output_.get(), sizeof value);
    return value;
  }

  sim::Backend& backend_;
  sim::Buffer input_;
  sim::Buffer output_;
  int device_ = 0;
  std::vector<Speed> speeds_;
};

}  // namespace

std::unique_ptr<Gpu> open_gpu(sim::Backend& backend) {
  // The CPU has no stream, and nor has a test's stand-in for a GPU.
  return backend.stream() == nullptr ? nullptr : std::make_unique<CudaGpu>(backend);
}

}  // namespace mote::lessons
