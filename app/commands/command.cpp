#include "app/commands/command.h"

#include <unistd.h>

#include <cstdlib>

namespace mote::app {

bool wants_color() {
  const char* refusal = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
}

sim::SelectedBackend open_backend(sim::BackendChoice choice, Platform& platform, int preferred_gpu) {
  sim::SelectedBackend selected = sim::select_backend(choice, platform.cuda.get(), preferred_gpu);
  if (choice == sim::BackendChoice::automatic && !selected.backend->is_cuda()) {
    tell("running on the CPU, because " + selected.why_not_cuda);
  }
  return selected;
}

sim::SelectedBackend open_backend_for_gl(sim::BackendChoice choice, Platform& platform) {
  const bool may_share = platform.interop && choice != sim::BackendChoice::cpu;
  return open_backend(choice, platform, may_share ? platform.interop->device_of_context() : 0);
}

}  // namespace mote::app
