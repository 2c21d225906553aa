// Runs a test on both back ends. With no GPU the CUDA case is skipped, or fails if MOTE_REQUIRE_GPU is set.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "sim/select_backend.h"

namespace mote::test {

class OnBackend : public testing::TestWithParam<sim::BackendChoice> {
 protected:
  void SetUp() override {
    const bool wants_cuda = GetParam() == sim::BackendChoice::cuda;
    selected = sim::select_backend(wants_cuda ? sim::BackendChoice::automatic : GetParam(),
                                   sim::make_cuda_driver().get());
    if (!wants_cuda || backend().is_cuda()) return;
    ASSERT_EQ(std::getenv("MOTE_REQUIRE_GPU"), nullptr) << selected.why_not_cuda;
    GTEST_SKIP() << "needs a GPU: " << selected.why_not_cuda;
  }

  [[nodiscard]] sim::Backend& backend() const { return *selected.backend; }

  sim::SelectedBackend selected;
};

inline std::string backend_name(const testing::TestParamInfo<sim::BackendChoice>& info) {
  return info.param == sim::BackendChoice::cuda ? "cuda" : "cpu";
}

}  // namespace mote::test

#define MOTE_ON_BOTH_BACKENDS(Suite)                                                                       \
  INSTANTIATE_TEST_SUITE_P(, Suite,                                                                        \
                           testing::Values(mote::sim::BackendChoice::cpu, mote::sim::BackendChoice::cuda), \
                           mote::test::backend_name)
#define MOTE_ON_GPU(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(mote::sim::BackendChoice::cuda), mote::test::backend_name)
