#include "tests/support/fake_cuda.h"

#include "sim/drawing/depth_sort.h"

namespace mote::test {
namespace {

using sim::CudaStatus;

class FakeBackend final : public sim::Backend {
 public:
  explicit FakeBackend(FakeMachine& machine) : machine_(machine) {}

  [[nodiscard]] bool is_cuda() const override { return true; }
  [[nodiscard]] std::string device_name() const override { return "Fake GTX"; }
  [[nodiscard]] CUstream_st* stream() const override { return nullptr; }
  [[nodiscard]] std::size_t free_bytes() const override { return machine_.memory; }
  sim::Buffer allocate(std::size_t bytes) override { return cpu().allocate(bytes); }
  sim::Buffer allocate_shared(std::size_t bytes) override { return cpu().allocate_shared(bytes); }
  void download(void* host, const void* source, std::size_t bytes) override {
    cpu().download(host, source, bytes);
  }
  void upload(void* target, const void* host, std::size_t bytes) override {
    cpu().upload(target, host, bytes);
  }
  std::unique_ptr<sim::PointImage> make_point_image(std::uint32_t pixels) override {
    return cpu().make_point_image(pixels);
  }
  void copy(void* target, const void* source, std::size_t bytes) override {
    cpu().copy(target, source, bytes);
  }
  std::unique_ptr<sim::DepthSorter> make_depth_sorter() override { return cpu().make_depth_sorter(); }
  void launch(const sim::Step& step) override { cpu().launch(step); }
  std::uint64_t count_alive(const float4* velocities, std::uint32_t slots) override {
    return cpu().count_alive(velocities, slots);
  }
  std::unique_ptr<sim::Timer> make_timer() override { return cpu().make_timer(); }

 private:
  sim::Backend& cpu() {
    machine_.call().require("use the GPU");
    return *cpu_;
  }

  FakeMachine& machine_;
  std::unique_ptr<sim::Backend> cpu_ = sim::make_cpu_backend();
};

class FakeDriver final : public sim::CudaDriver {
 public:
  explicit FakeDriver(FakeMachine& machine) : machine_(machine) {}

  int driver_version() override { return machine_.driver_version; }
  int runtime_version() override { return 13000; }
  int oldest_capability() override { return 75; }
  CudaStatus count_devices(int& count) override {
    count = 1;
    return {machine_.count_error, "injected"};
  }
  CudaStatus identify(int ordinal, sim::Gpu& gpu) override {
    gpu = {ordinal, "Fake GTX", machine_.capability};
    return {};
  }
  CudaStatus launch_trial(const sim::Gpu& /*gpu*/) override { return {machine_.trial_error, "injected"}; }
  std::unique_ptr<sim::Backend> open(const sim::Gpu& /*gpu*/) override {
    return std::make_unique<FakeBackend>(machine_);
  }

 private:
  FakeMachine& machine_;
};

class FakeInterop final : public render::Interop {
 public:
  explicit FakeInterop(FakeMachine& machine) : machine_(machine) {}

  int device_of_context() override { return 0; }

  CudaStatus register_buffer(GLuint buffer, Resource& resource) override {
    if (CudaStatus status = machine_.call(machine_.register_error); !status.ok()) return status;
    resource = reinterpret_cast<Resource>(new GLuint(buffer));
    ++machine_.registered;
    return {};
  }

  CudaStatus unregister(Resource resource) override {
    const std::unique_ptr<GLuint> buffer(reinterpret_cast<GLuint*>(resource));
    ++machine_.unregistered;
    if (glIsBuffer(*buffer) != GL_TRUE) ++machine_.unregistered_too_late;
    return machine_.call();
  }

  CudaStatus map(std::span<Resource> resources, CUstream_st* /*stream*/) override {
    if (CudaStatus status = machine_.call(machine_.map_error); !status.ok()) return status;
    for (Resource resource : resources) glMapBuffer(bind(resource), GL_READ_WRITE);
    ++machine_.maps;
    return {};
  }

  CudaStatus address(Resource resource, void*& pointer, std::size_t& bytes) override {
    GLint64 size = 0;
    glGetBufferPointerv(bind(resource), GL_BUFFER_MAP_POINTER, &pointer);
    glGetBufferParameteri64v(bind(resource), GL_BUFFER_SIZE, &size);
    bytes = static_cast<std::size_t>(size);
    return machine_.call();
  }

  CudaStatus unmap(std::span<Resource> resources, CUstream_st* /*stream*/) override {
    for (Resource resource : resources) glUnmapBuffer(bind(resource));
    ++machine_.unmaps;
    return machine_.call();
  }

 private:
  static GLenum bind(Resource resource) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, *reinterpret_cast<GLuint*>(resource));
    return GL_COPY_WRITE_BUFFER;
  }

  FakeMachine& machine_;
};

}  // namespace

app::Platform fake_platform(FakeMachine& machine) {
  return {std::make_unique<FakeDriver>(machine), std::make_unique<FakeInterop>(machine)};
}

}  // namespace mote::test
