// Stands in for a GPU, to test what the lessons make of its answers.
#pragma once

#include <stdexcept>

#include "app/lessons/gpu.h"

namespace mote::test {

class ScriptedGpu final : public lessons::Gpu {
 public:
  using Bytes = lessons::Bytes;
  using Numbers = lessons::Numbers;
  using Variant = lessons::Variant;

  std::vector<lessons::Speed> speeds;

  [[nodiscard]] std::string name() const override { return "a script"; }
  [[nodiscard]] std::string error_name(int code) const override { return "error " + std::to_string(code); }
  [[nodiscard]] std::uint64_t output_address() const override { return 0; }
  Numbers read_fields(lessons::Specimen /*specimen*/, Variant /*variant*/, const Bytes& /*bytes*/) override {
    return {50, 9, 8, 7, 6, 5};
  }
  Bytes launch_packed(lessons::PackedKernel /*kernel*/, Variant /*variant*/, Bytes /*arguments*/) override {
    throw std::runtime_error("the launch was refused");
  }
  Bytes fetch_texels(Variant /*variant*/, const Bytes& texels) override {
    return {texels.rbegin(), texels.rend()};
  }
  Numbers add_floats(Variant variant, const std::vector<float>& /*buffer*/) override {
    if (variant == Variant::broken) throw std::runtime_error("the parent process was faulted");
    return {0, 0, 36};
  }
  std::vector<lessons::Speed> time_loads() override { return speeds; }
};

}  // namespace mote::test
