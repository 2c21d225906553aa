#include "layout/compile/scratch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "layout/error.h"
#include "layout/text.h"

namespace mote::layout {

namespace fs = std::filesystem;

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char character) {
    return is_word_character(character) || contains("/.-+=", std::string_view(&character, 1));
  });
}

Scratch::Scratch() {
  std::error_code error;
  fs::path parent = fs::canonical(fs::temp_directory_path(error), error);
  if (error || !is_plain(parent.string())) parent = "/tmp";
  std::string name = parent / "mote-layout-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw CannotTell(fmt::format("cannot make a folder in {}: {}", parent.string(),
                                 std::generic_category().message(errno)));
  }
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::plain_path(const fs::path& target) {
  if (is_plain(target.string())) return target;
  // A file keeps its neighbours if it can, since it may include them.
  if (target.has_filename() && is_plain(target.filename().string()) && !fs::is_directory(target)) {
    return plain_path(target.parent_path()) / target.filename();
  }
  for (const auto& [link, known] : links_) {
    if (known == target) return link;
  }
  fs::path link = path_ / fmt::format("link{}_", links_.size());
  fs::create_symlink(target, link);
  links_.emplace_back(link, target);
  return link;
}

std::string Scratch::with_real_paths(std::string message) const {
  for (const auto& [link, target] : links_) message = replace_all(message, link.string(), target.string());
  return replace_all(message, path_.string() + "/", "");
}

}  // namespace mote::layout
