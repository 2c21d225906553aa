// The reported device layout against a real GPU: the driver's table, and what a running kernel reads.
// The kernels are built with optimisation, unlike the probes. With no GPU these are skipped, or fail if
// MOTE_REQUIRE_GPU is set.
#include <cuda.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <cstring>
#include <random>

#include "layout/compile/toolchain.h"
#include "tests/layout/checking.h"
#include "tests/layout/random_structs.h"

// Through dlsym, so that the tests start where there is no driver. cuda.h renames some functions by macro.
#define MOTE_DRIVER_SYMBOL(function) reinterpret_cast<decltype(&(function))>(dlsym(driver_, #function))
#define MOTE_DRIVER(function) MOTE_DRIVER_SYMBOL(function)

namespace mote::test {
namespace {

constexpr std::size_t kOutputBytes = std::size_t{1} << 20;

constexpr const char* kEchoPrelude = R"(
template <class T> __device__ void echo(unsigned char*& out, const T& value) {
  for (size_t i = 0; i < sizeof value; ++i) *out++ = reinterpret_cast<const unsigned char*>(&value)[i];
}
__device__ void echo_offset(unsigned char*& out, const void* member, const void* whole) {
  echo(out, static_cast<unsigned>(static_cast<const char*>(member) - static_cast<const char*>(whole)));
}
)";

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

class LayoutOnGpu : public Checking {
 protected:
  void SetUp() override {
    if (driver_ == nullptr || MOTE_DRIVER(cuInit)(0) != CUDA_SUCCESS) {
      ASSERT_EQ(std::getenv("MOTE_REQUIRE_GPU"), nullptr) << "no CUDA driver starts";
      GTEST_SKIP() << "needs a GPU";
    }
    CUcontext context = nullptr;
    require(MOTE_DRIVER(cuDevicePrimaryCtxRetain)(&context, 0));
    require(MOTE_DRIVER(cuCtxSetCurrent)(context));
    int major = 0;
    int minor = 0;
    require(MOTE_DRIVER(cuDeviceGetAttribute)(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
    require(MOTE_DRIVER(cuDeviceGetAttribute)(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0));
    arch_ = fmt::format("sm_{}{}", major, minor);
  }

  // Builds `extern "C" __global__ void run(unsigned char* out, ...)`, and holds the report against the
  // driver.
  TypeLayout load(const std::string& source) {
    const std::string file = write("kernel.cu", kEchoPrelude + source);
    const std::string cubin = folder.path() / "kernel.cubin";
    const Exit exit = run({find_nvcc(), "-ccbin", find_host_compiler(), "-arch=" + arch_, "-O3", "-w",
                           "-cubin", file, "-o", cubin});
    if (exit.status != 0) throw std::runtime_error(exit.output);
    CUmodule module = nullptr;
    require(MOTE_DRIVER(cuModuleLoad)(&module, cubin.c_str()));
    require(MOTE_DRIVER(cuModuleGetFunction)(&kernel_, module, "run"));

    TypeLayout reported = device_layouts({.file = file, .kernel = "run", .arch = arch_}).at(0);
    std::size_t index = 0;
    std::size_t offset = 0;
    std::size_t size = 0;
    for (const Field* parameter : reported.members()) {
      require(MOTE_DRIVER(cuFuncGetParamInfo)(kernel_, index++, &offset, &size));
      EXPECT_EQ(std::pair(parameter->offset, parameter->size), std::pair(offset, size)) << parameter->name;
    }
    EXPECT_NE(MOTE_DRIVER(cuFuncGetParamInfo)(kernel_, index, &offset, &size), CUDA_SUCCESS);
    return reported;
  }

  // Launches with random bytes as the parameters, which it leaves in `block`. Returns what the kernel wrote.
  std::string launch(std::size_t size) {
    block.resize(size);
    for (char& byte : block) byte = static_cast<char>(engine_());
    CUdeviceptr out = 0;
    require(MOTE_DRIVER(cuMemAlloc)(&out, kOutputBytes));
    block.replace(0, sizeof out, bytes_of(out));
    std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, block.data(), CU_LAUNCH_PARAM_BUFFER_SIZE,
                               &size, CU_LAUNCH_PARAM_END};
    require(MOTE_DRIVER(cuLaunchKernel)(kernel_, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra.data()));
    std::string written(kOutputBytes, '\0');
    require(MOTE_DRIVER(cuMemcpyDtoH)(written.data(), out, kOutputBytes));
    require(MOTE_DRIVER(cuMemFree)(out));
    return written;
  }

  [[nodiscard]] std::string sent_at(const Field& place) const {
    return block.substr(place.offset, place.size);
  }

  std::string block;

 private:
  static void require(CUresult result) {
    if (result != CUDA_SUCCESS)
      throw std::runtime_error(fmt::format("CUDA driver error {}", static_cast<int>(result)));
  }

  void* driver_ = dlopen("libcuda.so.1", RTLD_NOW);
  std::string arch_;
  CUfunction kernel_ = nullptr;
  std::mt19937 engine_{std::random_device::result_type{7}};  // NOLINT(bugprone-random-generator-seed)
};

// Takes `expected` from the front of what the kernel wrote.
void expect_next(std::string_view& written, const std::string& expected, const std::string& what) {
  EXPECT_EQ(written.substr(0, expected.size()), expected) << what;
  written.remove_prefix(expected.size());
}

TEST_F(LayoutOnGpu, AKernelFindsRandomStructsWhereTheyWereReported) {
  const RandomHeader header = random_header(5, 40, false);
  std::string parameters;
  std::string body;
  for (const RandomStruct& made : header.structs) {
    parameters += fmt::format(", {0} p{0}", made.name);
    for (const std::string& path : made.paths)
      body += fmt::format("echo_offset(out, &p{0}.{1}, &p{0}); echo(out, p{0}.{1});\n", made.name, path);
    for (const std::string& path : made.bit_fields)
      body += fmt::format("echo(out, static_cast<unsigned>(p{}.{}));\n", made.name, path);
  }
  const TypeLayout reported = load(fmt::format(
      "{}extern \"C\" __global__ void run(unsigned char* out{}) {{\n{}}}", header.source, parameters, body));
  const std::string output = launch(reported.size);
  std::string_view written = output;
  for (const RandomStruct& made : header.structs) {
    const Field whole = field(reported, "p" + made.name);
    for (const std::string& path : made.paths) {
      const Field member = field(reported, whole.name + "." + path);
      expect_next(written, bytes_of(static_cast<unsigned>(member.offset - whole.offset)), member.name);
      // A struct's padding need not arrive.
      expect_next(written,
                  member.kind == Kind::record ? std::string(written.substr(0, member.size)) : sent_at(member),
                  member.name);
    }
    for (const std::string& path : made.bit_fields) {
      const Field member = field(reported, whole.name + "." + path);
      std::uint64_t unit = 0;
      std::memcpy(&unit, &block[member.offset], member.size);
      expect_next(written,
                  bytes_of(static_cast<unsigned>(unit >> member.first_bit) & ((1U << member.bits) - 1)),
                  member.name);
    }
  }
}

TEST_F(LayoutOnGpu, OverAlignedAndGridConstantParametersArriveFromTheirReportedOffsets) {
  for (const int length : {64, 6400}) {  // a block past 4 KiB has another kind of table
    const TypeLayout reported = load(fmt::format(R"(
      struct alignas(64) Line {{ char bytes[{}]; }};
      extern "C" __global__ void run(unsigned char* out, char a, Line b, short c, const __grid_constant__ float4 d, int e) {{
        echo(out, a); echo(out, b); echo(out, c); echo(out, d); echo(out, e);
      }})",
                                                 length));
    const std::string output = launch(reported.size);
    std::string_view written = output;
    const std::vector<const Field*> parameters = reported.members();
    ASSERT_EQ(parameters.size(), 6);
    for (const Field* parameter : std::span(parameters).subspan(1))
      expect_next(written, sent_at(*parameter), parameter->name);
  }
}

}  // namespace
}  // namespace mote::test
