#include "app/panel/output_tab.h"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "app/edit/file_paths.h"
#include "app/panel/theme.h"
#include "app/panel/widgets.h"
#include "app/scene/writer.h"
#include "layout/text.h"
#include "sim/error.h"

namespace mote::app {
namespace {

enum Trait : std::uint8_t { cache = 1, still = 2, alpha = 4, resumes = 8 };

struct Product {
  const char* name;
  std::string_view suffix;
  int traits;
  double default_fps = kDefaultFps;
};

constexpr std::array kProducts{Product{"MP4 video", ".mp4", 0},
                               Product{"WebM video", ".webm", alpha},
                               Product{"GIF", ".gif", 0, kGifFps},
                               Product{"PNG of this moment", ".png", still | alpha},
                               Product{"PNG sequence", "/%04d.png", alpha | resumes},
                               Product{"EXR of this moment", ".exr", still | alpha},
                               Product{"EXR sequence", "/%04d.exr", alpha | resumes},
                               Product{"USD cache, for Blender and Houdini", ".usd", cache},
                               Product{"VTP cache, for ParaView", ".pvd", cache | resumes},
                               Product{"PLY of this moment", ".ply", cache | still},
                               Product{"PLY sequence", "/%04d.ply", cache | resumes}};

constexpr std::array kIfThere{"Stop", "Overwrite", "Resume"};
constexpr std::array kIfThereOptions{"", "--overwrite", "--resume"};

bool has(const OutputForm& form, Trait trait) { return (kProducts.at(form.product).traits & trait) != 0; }

std::string in_tabs_words(const std::string& message) {
  return layout::replace_all(layout::replace_all(message, "add --overwrite", "choose Overwrite"), "--resume",
                             "Resume");
}

void row(const char* name, const auto& draw_widget) {
  ImGui::PushID(name);
  caption(name, 8);
  draw_widget();
  ImGui::PopID();
}

void number_row(const char* name, auto& value, sim::Limits valid, sim::Limits usual) {
  row(name, [&] { edit(value, {.valid = valid, .slider = usual}); });
}

}  // namespace

void OutputForm::change_product(std::size_t chosen) {
  const double old_fps = kProducts.at(std::exchange(product, chosen)).default_fps;
  if (fps != old_fps) return;
  fps = kProducts.at(product).default_fps;
  const auto rescaled = [&](std::int64_t frame) {
    return std::llround(static_cast<double>(frame) * fps / old_fps);
  };
  first_frame = rescaled(first_frame);
  last_frame = rescaled(last_frame + 1) - 1;
}

std::string OutputForm::file() const {
  std::filesystem::path path = typed_path(name.empty() ? "mote" : name);
  const std::string_view suffix = kProducts.at(product).suffix;
  if (has_extension(path, suffix.substr(suffix.rfind('.')))) path.replace_extension();
  return layout::replace_all(path.string(), "%", "%%").append(suffix);
}

std::vector<std::string> OutputForm::arguments(double seconds) const {
  std::vector<std::string> words{has(*this, cache) ? "export" : "render", "--output=" + file()};
  if (has(*this, still)) {
    words.push_back(fmt::format("--time={}", seconds));
  } else {
    words.push_back(fmt::format("--frames={}-{}", first_frame, last_frame));
    words.push_back(fmt::format("--fps={}", fps));
  }
  words.push_back(has(*this, cache) ? fmt::format("--keep={}", keep)
                                    : fmt::format("--size={}x{}", width, height));
  if (transparent && has(*this, alpha)) words.emplace_back("--transparent");
  if (if_there != 0) words.emplace_back(kIfThereOptions.at(if_there));
  return words;
}

void OutputTab::draw_form(double seconds) {
  std::array<const char*, kProducts.size()> names{};
  std::ranges::transform(kProducts, names.begin(), &Product::name);
  row("Format", [&] { form_.change_product(choose(names, form_.product, -FLT_MIN)); });
  row("Name", [&] { edit(form_.name, {}); });
  if (has(form_, still)) {
    row("Time", [&] { label(fmt::format("{:.3f} s", seconds)); });
  } else {
    number_row("First frame", form_.first_frame, {0, 1e12}, {0, 900});
    number_row("Last frame", form_.last_frame, {0, 1e12}, {0, 900});
    number_row("Frames a second", form_.fps, {1, 1000}, {1, 120});
  }
  if (has(form_, cache)) {
    number_row("Share to keep", form_.keep, {1e-6, 1}, {0, 1});
  } else {
    number_row("Width", form_.width, {1, 16384}, {1, 7680});
    number_row("Height", form_.height, {1, 16384}, {1, 7680});
  }
  if (has(form_, alpha)) row("Transparent", [&] { ImGui::Checkbox("##value", &form_.transparent); });
  const auto choices = std::span(kIfThere).first(has(form_, resumes) ? 3 : 2);
  if (form_.if_there >= choices.size()) form_.if_there = 0;
  row("If a file exists", [&] { form_.if_there = choose(choices, form_.if_there, -FLT_MIN); });

  std::error_code ignored;
  const std::string file = std::filesystem::absolute(form_.file(), ignored);
  const double length = static_cast<double>(form_.last_frame - form_.first_frame + 1) / form_.fps;
  paragraph(has(form_, still) ? "To " + file : fmt::format("{:.4g} s, to {}", length, file));
}

void OutputTab::start(const Scene& scene, double seconds) {
  std::vector<std::string> arguments = form_.arguments(seconds);
  arguments.insert(arguments.end(), {"--backend", backend_, "/dev/stdin"});
  job_.reset();
  refusal_.clear();
  try {
    job_ = std::make_unique<BackgroundJob>(program_, arguments, write_scene(scene));
  } catch (const Unavailable& error) {
    refusal_ = error.what();
  }
}

void OutputTab::draw_job() {
  using State = BackgroundJob::State;
  const State state = job_->state();
  if (state != State::failed) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, state == State::finished ? colors::kGood : colors::kAccent);
    ImGui::ProgressBar(job_->share_done(), {-FLT_MIN, em(0.5F)}, "");
    ImGui::PopStyleColor();
  }
  if (state == State::running)
    paragraph(job_->progress().empty() ? "Starting" : job_->progress(), colors::kText);
  if (state == State::stopping) paragraph("Finishing the files", colors::kText);
  for (const std::string& message : job_->messages())
    paragraph(in_tabs_words(message), state == State::failed ? colors::kBad : colors::kDim);
}

void OutputTab::draw(const Scene& scene, double seconds) {
  if (job_) job_->update();
  const bool is_busy = job_ && !job_->is_over();
  ImGui::BeginDisabled(is_busy);
  draw_form(seconds);
  ImGui::EndDisabled();

  ImGui::Dummy({0, em(0.3F)});
  const ImVec2 size{-FLT_MIN, em(2)};
  if (!is_busy) {
    if (ImGui::Button(has(form_, cache) ? "Export" : "Render", size)) start(scene, seconds);
    tooltip("The scene as it is now, with your edits.", "You can go on editing while the job runs.");
  } else if (ImGui::Button(job_->state() == BackgroundJob::State::stopping ? "Abandon" : "Stop", size)) {
    job_->stop();
  }
  if (job_) draw_job();
  if (!refusal_.empty()) paragraph(refusal_, colors::kBad);
}

}  // namespace mote::app
