#include "app/view/catch_up.h"

#include <fmt/format.h>

#include "app/panel/theme.h"

namespace mote::app {

sim::Ticks CatchUp::work(Stage& stage, Playback& playback, std::int64_t steps_per_second,
                         double frame_seconds) {
  constexpr double kLongestPlay = 0.3;  // seconds in one frame; more is a seek
  // Half of each frame, so that slow drawing does not starve the spheres.
  const double patience_ms = waits ? HUGE_VAL : std::clamp(500 * frame_seconds, 25.0, 100.0);
  const sim::Ticks wanted = sim::ticks_at(playback.seconds(), steps_per_second);
  const sim::Ticks reached = stage.approach(wanted, patience_ms);
  const double seconds = sim::seconds_at(reached, steps_per_second);
  if (reached == wanted) {
    seek_start_.reset();
  } else if (!is_seeking() && !playback.paused && shown_ && *shown_ < seconds &&
             playback.seconds() - *shown_ < kLongestPlay) {
    playback.seek(seconds);
  } else {
    seek_start_ = std::min(seek_start_.value_or(seconds), seconds);
  }
  shown_ = seconds;
  return reached;
}

void CatchUp::draw(ImVec2 picture_min, ImVec2 picture_max, const Playback& playback) const {
  if (!is_seeking()) return;
  const double share = (*shown_ - *seek_start_) / std::max(playback.seconds() - *seek_start_, 1e-9);
  ImGui::SetNextWindowPos({(picture_min.x + picture_max.x) / 2, picture_min.y + em(1)}, ImGuiCond_Always,
                          {0.5F, 0});
  ImGui::Begin("seek", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoSavedSettings);
  label(fmt::format("Simulating contacts: {:.1f} of {:.1f} s", *shown_, playback.seconds()));
  ImGui::ProgressBar(static_cast<float>(share), {em(18), em(0.5F)}, "");
  ImGui::End();
}

}  // namespace mote::app
