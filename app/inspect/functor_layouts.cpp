#include "app/inspect/functor_layouts.h"

#include "app/inspect/functor_types.h"

namespace mote::app {
namespace {

std::vector<layout::TypeLayout> device_side([[maybe_unused]] sim::Backend& backend) {
#if MOTE_HAS_CUDA
  // The CPU has no stream, and nor has a test's stand-in for a GPU.
  if (backend.stream() != nullptr) {
    return layout::name_survey(FunctorTypes{}, survey_on_device(backend),
                               {layout::Source::running_device, backend.device_name()});
  }
  const std::pair<const char*, std::vector<std::uint64_t>> built{
#include "functor_records.inc"
  };
  return layout::name_survey(FunctorTypes{}, built.second,
                             {layout::Source::device_compiler, std::string(built.first) + " at build time"});
#else
  return {};
#endif
}

}  // namespace

std::vector<layout::Comparison> compare_functor_layouts(sim::Backend& backend) {
  return layout::compare_all(layout::survey_host<FunctorTypes>(), device_side(backend));
}

}  // namespace mote::app
