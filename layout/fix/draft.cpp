#include "layout/fix/draft.h"

#include <fmt/ranges.h>

#include "layout/compile/scratch.h"
#include "layout/compile/toolchain.h"
#include "layout/measure.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

// The whole file system again, made of links, with real folders only on the way to the files that differ.
// Includes then resolve as they do for the user, whatever their relative paths.
class Mirror {
 public:
  [[nodiscard]] fs::path of(const fs::path& real) const { return root_ / real.relative_path(); }

  void replace(const fs::path& file, std::string_view text) const {
    open(file.parent_path());
    fs::remove(of(file));  // or the text would go through the link, into the user's file
    write_text(of(file), text);
  }

  // The folders that includes start from are opened too, so that `..` stays inside the mirror.
  void enter(Build& build) const {
    open(build.file.parent_path());
    build.file = of(build.file);
    for (Flags* flags : {&build.host_flags, &build.device_flags}) {
      for (std::string& flag : *flags) {
        const auto with_path = as_path_flag(flag);
        if (!with_path || !with_path->path.is_absolute()) continue;
        if (fs::is_directory(with_path->path)) open(with_path->path);
        flag = with_path->option + of(with_path->path).string();
      }
    }
  }

  void leave(TypeLayout& layout) const {
    const auto restore = [this](Place& place) {
      if (place.file.starts_with(root_.string())) place.file.erase(0, root_.string().size());
    };
    restore(layout.defined);
    for (Field& field : layout.fields) {
      restore(field.declared);
      restore(field.type_defined);
    }
  }

 private:
  // Makes real folders of links, down to `target`.
  void open(const fs::path& target) const {
    fs::path folder;
    for (const fs::path& part : target) {
      folder /= part;
      if (is_symlink(of(folder))) fs::remove(of(folder));
      if (!fs::create_directories(of(folder))) continue;
      for (const fs::directory_entry& entry :
           fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
        fs::create_symlink(entry, of(entry));
      }
    }
  }

  Scratch scratch_;
  fs::path root_ = scratch_.path() / "mirror";
};

}  // namespace

std::vector<std::string>* Draft::lines(const Place& place) {
  if (!files_.contains(place.file)) {
    if (!fs::is_regular_file(place.file) || is_installed_header(place.file)) return nullptr;
    const std::vector<std::string> text = split_lines(read_text(place.file));
    files_[place.file] = {text, text};
  }
  std::vector<std::string>& text = files_[place.file].after;
  return place.line >= 1 && place.line <= text.size() ? &text : nullptr;
}

Fix Draft::fix() const {
  Fix fix{steps, {}};
  for (const auto& [path, file] : files_) {
    for (std::size_t index = 0; index < file.before.size(); ++index) {
      if (file.before[index] != file.after[index])
        fix.edits.push_back({{path, index + 1}, file.before[index], file.after[index]});
    }
  }
  return fix;
}

Comparison Draft::measure(const Subject& subject, const std::stop_token& stop) const {
  const Mirror mirror;
  Build mirrored = build;
  if (const fs::path target = canonical(build.file); files_.contains(target)) mirrored.file = target;
  for (const auto& [path, file] : files_)
    mirror.replace(path, fmt::format("{}\n", fmt::join(file.after, "\n")));
  if (!files_.empty()) mirror.enter(mirrored);
  Comparison comparison = layout::measure(mirrored, subject, stop).at(0);
  mirror.leave(comparison.host);
  mirror.leave(*comparison.device);
  return comparison;
}

}  // namespace mote::layout
