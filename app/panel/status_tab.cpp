#include "app/panel/status_tab.h"

#include <implot.h>

#include "app/panel/theme.h"
#include "sim/host_memory.h"

namespace mote::app {
namespace {

constexpr std::size_t kFramesPlotted = 120;
constexpr double kMsBetweenCounts = 500;

struct Phase {
  const char* name;
  double FrameTimes::* ms;
  const char* help;
};

constexpr std::array kPhases{
    Phase{"step", &FrameTimes::step, "The functors, on the back end."},
    Phase{"map", &FrameTimes::map, "Passing the buffers between CUDA and OpenGL, or copying them."},
    Phase{"draw", &FrameTimes::draw, "Drawing the particles into the HDR picture."},
    Phase{"post", &FrameTimes::post, "Bloom and tone mapping."}};

}  // namespace

void StatusTab::record(Stage& stage) {
  if (history_.size() == kFramesPlotted) history_.pop_front();
  history_.push_back(stage.times());
  if (history_.size() == 1) {
    since_count_ = {};
  } else {
    ++frames_counted_;
    // Until the first lap is over, the rate is that of the frames so far.
    const bool lap_is_over = since_count_.ms() >= kMsBetweenCounts;
    if (lap_is_over || !has_lapped_) frames_per_second_ = 1000 * frames_counted_ / since_count_.ms();
    if (!lap_is_over) return;
    has_lapped_ = true;
    frames_counted_ = 0;
    since_count_ = {};
  }
  stage.count_at_next_draw();
}

void StatusTab::draw_plot() const {
  if (!ImPlot::BeginPlot("##times", {-1, em(12)}, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs)) return;
  std::vector<double> frames;
  double longest = 0;
  for (const FrameTimes& times : history_) {
    frames.push_back(static_cast<double>(frames.size()));
    longest = std::max(longest, times.step + times.map + times.draw + times.post);
  }
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_NoTickMarks);
  ImPlot::SetupAxisFormat(ImAxis_Y1, "%g ms");
  ImPlot::SetupAxesLimits(0, std::max(frames.back(), 1.0), 0, longest * 1.15 + 1e-3, ImPlotCond_Always);
  std::vector<double> top(history_.size());
  for (std::size_t index = 0; const Phase& phase : kPhases) {
    const std::vector<double> bottom = top;
    for (std::size_t frame = 0; frame < top.size(); ++frame) top[frame] += history_[frame].*phase.ms;
    ImPlot::SetNextFillStyle(ImGui::ColorConvertU32ToFloat4(colors::kSeries.at(index++)), 0.85F);
    ImPlot::PlotShaded(phase.name, frames.data(), bottom.data(), top.data(), static_cast<int>(top.size()));
  }
  ImPlot::EndPlot();
}

void StatusTab::draw(const Stage& stage, const sim::SelectedBackend& selected) const {
  const sim::Backend& backend = *selected.backend;
  fact("Back end", backend.is_cuda() ? "CUDA" : "CPU, because " + selected.why_not_cuda);
  fact("Device", backend.device_name());
  fact("Graphics", graphics_);
  fact("Interop", stage.buffers().describe_path());
  fact("Particles", fmt::format("{} alive", fmt::group_digits(stage.last_count())));
  fact("Memory", fmt::format("{} of particles, in {} of {}",
                             sim::format_bytes(static_cast<double>(stage.particle_bytes())),
                             sim::format_bytes(stage.budget().bytes), stage.budget().kind));

  heading("Frame time");
  draw_plot();
  for (std::size_t index = 0; const Phase& phase : kPhases) {
    double sum = 0;
    for (const FrameTimes& times : history_) sum += times.*phase.ms;
    label(phase.name, colors::kSeries.at(index++));
    tooltip(phase.help, "The mean of the frames plotted.");
    ImGui::SameLine(em(6));
    label(fmt::format("{:.2f} ms", sum / static_cast<double>(history_.size())));
  }
}

}  // namespace mote::app
