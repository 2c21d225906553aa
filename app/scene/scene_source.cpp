#include "app/scene/scene_source.h"

#include <fmt/ranges.h>

#include <filesystem>
#include <ranges>

#include "app/assets/asset.h"
#include "app/assets/load_files.h"
#include "app/scene/overrides.h"
#include "app/scene/reader.h"
#include "app/scene/slips.h"
#include "app/scene/suggest.h"
#include "layout/error.h"
#include "layout/file_text.h"
#include "render/embedded_file.h"
#include "sim/error.h"

namespace mote {
std::span<const EmbeddedFile> scene_files();
}

namespace mote::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxProblemsShown = 200;

std::string text_of(const std::string& name) {
  const std::vector<std::string> built_in = built_in_scenes();
  std::error_code ignored;
  // A folder of rendered frames may well share a built-in scene's name.
  if (!fs::is_regular_file(name, ignored) && std::ranges::find(built_in, name) != built_in.end()) {
    return std::string(built_in_text(name));
  }
  if (!fs::exists(name, ignored) && name.find_first_of("./") == std::string::npos) {
    throw BadInput(
        fmt::format("{}: no such file, command or built-in scene; {}", name, suggest(name, built_in)));
  }
  return read_scene_file(name);
}

std::string cause_of(const toml::parse_error& error, std::string_view text) {
  if (layout::is_utf16(text)) return "the text is UTF-16; save it as UTF-8";
  if (text.starts_with(layout::kByteOrderMark)) text.remove_prefix(layout::kByteOrderMark.size());
  std::string_view line;
  for (toml::source_index number = 0; number < error.source().begin.line; ++number)
    line = layout::take_line(text);
  const std::string slip = slip_in_line(line);
  return slip.empty() ? fmt::format("not TOML in UTF-8: {}", error.description()) : slip;
}

// The node that a problem is about, or the nearest one above it.
const toml::node& node_of(const toml::table& document, const std::string& key) {
  for (toml::path path(key); !path.empty(); path.truncate(1)) {
    if (const toml::node* node = document.at_path(path).node()) return *node;
  }
  return document;
}

std::string report(const toml::table& document, const std::string& file,
                   const std::vector<sim::Problem>& problems) {
  std::vector<std::pair<toml::source_index, std::string>> lines;
  for (const auto& [key, reason] : problems) {
    const toml::source_region& source = node_of(document, key).source();
    const std::string place = source.path ? fmt::format("{}:{}", file, source.begin.line) : "--set";
    lines.emplace_back(source.begin.line, fmt::format("{}: {:.200}: {}", place, key, reason));
  }
  std::ranges::stable_sort(lines, {}, [](const auto& line) { return line.first; });
  if (lines.size() > kMaxProblemsShown) {
    lines[kMaxProblemsShown].second = file + ": and more";
    lines.resize(kMaxProblemsShown + 1);
  }
  return fmt::to_string(fmt::join(lines | std::views::values, "\n"));
}

}  // namespace

struct SceneSource::Document {
  std::string text;
  toml::table table;
};

std::vector<std::string> built_in_scenes() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : scene_files()) names.push_back(fs::path(file.name).stem());
  return names;
}

std::string_view built_in_text(const std::string& name) { return embedded(scene_files(), name + ".toml"); }

std::string read_scene_file(const fs::path& path) {
  try {
    return layout::read_bytes(path, kMaxSceneBytes);
  } catch (const layout::InputError& error) {
    throw BadInput(fmt::format("{}: {}{}", path.string(), error.what(), hint_if_missing(path)));
  }
}

SceneSource::SceneSource(const SceneRequest& request) : SceneSource(request, text_of(request.name)) {}

SceneSource::SceneSource(const SceneRequest& request, std::string text)
    : request_(request), document_(std::make_shared<Document>()) {
  document_->text = std::move(text);
  try {
    document_->table = parse_toml(document_->text, request.name);
  } catch (const toml::parse_error& error) {
    const toml::source_position& place = error.source().begin;
    throw BadInput(fmt::format("{}:{}:{}: {}", request.name, place.line, place.column,
                               cause_of(error, document_->text)));
  }
  for (const std::string& setting : request.settings) {
    try {
      apply_override(document_->table, setting);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("--set {}: {}", setting, error.what()));
    }
  }
}

Scene SceneSource::load_unscaled(const sim::MemoryBudget& budget) const {
  std::vector<sim::Problem> problems;
  Scene scene = read_scene(document_->table, problems);
  load_files(scene, fs::path(request_.name).parent_path());
  sim::Validator validator;
  validator.check(scene);
  sim::World scaled = scene.world;
  if (request_.scale != 1 && validator.problems().empty()) {
    sim::scale_particles(scaled, request_.scale);
    validator.check(scaled);
  }
  validator.check_together(scaled, budget);
  problems.insert(problems.end(), validator.problems().begin(), validator.problems().end());
  if (!problems.empty()) throw BadInput(report(document_->table, request_.name, problems));
  return scene;
}

Scene SceneSource::load(const sim::MemoryBudget& budget) const {
  Scene scene = load_unscaled(budget);
  if (request_.scale != 1) sim::scale_particles(scene.world, request_.scale);
  return scene;
}

std::vector<fs::path> SceneSource::files() const {
  std::vector<sim::Problem> problems;
  return files_on_disk(read_scene(document_->table, problems), fs::path(request_.name).parent_path());
}

const std::string& SceneSource::text() const { return document_->text; }

std::string SceneSource::title() const { return fs::path(request_.name).stem(); }

}  // namespace mote::app
