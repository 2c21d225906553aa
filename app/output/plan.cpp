#include "app/output/plan.h"

#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <ranges>

#include "app/files/pvd.h"
#include "sim/emitter.h"
#include "sim/error.h"

namespace mote::app {
namespace {

namespace fs = std::filesystem;

constexpr double kLowestFps = 0.001;
constexpr double kHighestFps = 10'000;

template <class Number>
using Pair = std::pair<Number, std::optional<Number>>;

// Reads "A", or "A" and "B" around `separator`.
template <class Number>
std::optional<Pair<Number>> read_pair(std::string_view text, char separator) {
  const auto read = [](std::string_view part, Number& number) {
    const auto [end, error] = std::from_chars(part.begin(), part.end(), number);
    return error == std::errc() && end == part.end() && number >= 0;
  };
  const std::size_t middle = text.find(separator);
  Pair<Number> pair;
  if (!read(text.substr(0, middle), pair.first)) return {};
  if (middle != std::string_view::npos && !read(text.substr(middle + 1), pair.second.emplace())) return {};
  return pair;
}

double read_fps(const std::string& text) {
  const auto ratio = read_pair<double>(text, '/');
  const double fps = ratio ? ratio->first / ratio->second.value_or(1) : 0;
  if (fps >= kLowestFps && fps <= kHighestFps) return fps;
  throw BadInput(fmt::format("--fps: {:?} must be a number from {} to {}, such as 24, 29.97 or 30000/1001",
                             text, kLowestFps, kHighestFps));
}

// Both ends are included.
std::pair<std::int64_t, std::int64_t> read_range(const std::string& text) {
  const auto range = read_pair<std::int64_t>(text, '-');
  if (range && range->second.value_or(range->first) >= range->first)
    return {range->first, range->second.value_or(range->first)};
  throw BadInput(
      fmt::format("--frames: {:?} must be one frame or a rising range, such as 12 or 0-299", text));
}

// The frames that start before `seconds`. 0.1 is no binary fraction, but at 30 fps it means three.
std::int64_t frames_in(double seconds, double fps) {
  return static_cast<std::int64_t>(std::ceil(seconds * fps * (1 - 1e-12)));
}

const FileKind& kind_of(const std::string& name, std::span<const FileKind> kinds) {
  for (const FileKind& kind : kinds) {
    if (has_extension(name, kind.extension)) return kind;
  }
  throw BadInput(fmt::format("{}: the name must end in {}", name,
                             fmt::join(kinds | std::views::transform(&FileKind::extension), ", ")));
}

}  // namespace

Plan::Plan(const OutputOptions& options, std::span<const FileKind> kinds)
    : options_(options),
      kind_(kind_of(options.name, kinds)),
      files_(options.name),
      fps_(options.fps ? read_fps(*options.fps) : kind_.default_fps) {
  if (files_.is_numbered() && (kind_.holds == Holds::video || kind_.holds == Holds::index)) {
    throw BadInput(
        fmt::format("{}: one {} holds all the frames, so its name takes no number; write %% for a "
                    "percent sign",
                    name(), extension()));
  }
  if (kind_.holds == Holds::index) {
    index_ = files_(0);
    require_xml_text(index_.stem());
    files_ = NamePattern((index_.parent_path() / index_.stem() / index_.stem()).string() + "_", 4, ".vtp");
  }
  choose_frames();
  look_at_files();
}

void Plan::choose_frames() {
  if (options_.seconds && kind_.holds == Holds::video)
    throw BadInput("--time picks one moment; give a clip --duration SECONDS or --frames A-B");
  const bool is_still = shares_file() && kind_.holds == Holds::one_frame;
  if (options_.seconds || (is_still && !options_.frames && !options_.duration)) {
    const double seconds = options_.seconds.value_or(0);
    frames_ = {{std::llround(seconds * fps_), seconds}};
    return;
  }
  const auto [first, last] =
      options_.frames
          ? read_range(*options_.frames)
          : std::pair(std::int64_t{0}, frames_in(options_.duration.value_or(kDefaultClipSeconds), fps_) - 1);
  if (last - first >= kMaxFrames) throw BadInput(fmt::format("one run writes at most {} frames", kMaxFrames));
  if (static_cast<double>(last) / fps_ > sim::kMaxSeconds)
    throw BadInput(
        fmt::format("--frames: frame {} is past the end of time, at {:g} s", last, sim::kMaxSeconds));
  if (is_still && last > first) {
    throw BadInput(
        fmt::format("{}: a {} holds one frame; put a place for its number in the name, as in out/%04d{}",
                    name(), extension(), extension()));
  }
  for (std::int64_t number = first; number <= last; ++number)
    frames_.push_back({number, static_cast<double>(number) / fps_});
}

void Plan::look_at_files() {
  if (options_.resume && shares_file() && kind_.holds != Holds::one_frame) {
    throw BadInput(fmt::format("--resume needs a file for each frame, and {} is one file for all", name()));
  }
  const auto refuse_if_there = [this](const fs::path& file) {
    std::error_code ignored;
    if (existing() == OutputFile::Existing::replace || !fs::is_regular_file(file, ignored)) return;
    throw BadInput(fmt::format("{} exists; add --overwrite to replace it{}", file.string(),
                               shares_file() ? "" : ", or --resume to keep finished frames"));
  };
  refuse_if_there(index_);
  for (const Frame& frame : frames_) {
    if (!shares_file() || to_do_.empty()) refuse_if_there(file_of(frame));
    // A file gets its name only when it is whole, but a machine that loses power can leave it empty.
    std::error_code missing;
    if (!options_.resume || fs::file_size(file_of(frame), missing) == 0 || missing) to_do_.push_back(frame);
  }
}

OutputFile::Existing Plan::existing() const {
  return options_.overwrite || options_.resume ? OutputFile::Existing::replace : OutputFile::Existing::keep;
}

void Plan::require_writable() const {
  const auto try_out = [this](const fs::path& file) {
    // To open and close a pipe would end it for its reader.
    if (std::error_code ignored; !fs::is_fifo(file, ignored)) const OutputFile trial(file, existing());
  };
  if (!index_.empty()) try_out(index_);
  if (!to_do_.empty()) try_out(file_of(to_do_.front()));
}

}  // namespace mote::app
