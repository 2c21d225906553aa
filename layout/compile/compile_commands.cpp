#include "layout/compile/compile_commands.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <regex>
#include <tuple>

#include "layout/error.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

namespace fs = std::filesystem;

struct Entry {
  fs::path directory;
  fs::path file;
  Flags words;
  bool is_cuda = false;
};

// Spells out response files, in which CMake keeps nvcc's include path, and what nvcc forwards to the host.
Flags expanded(const Entry& entry) {
  Flags flags;
  for (auto word = entry.words.begin(); word != entry.words.end(); ++word) {
    const auto value_of = [&](std::initializer_list<std::string> options) -> std::optional<std::string> {
      for (const std::string& option : options) {
        if (word->starts_with(option + "=")) return word->substr(option.size() + 1);
        if (*word == option && word + 1 != entry.words.end()) return *++word;
      }
      return std::nullopt;
    };
    Flags more{*word};
    if (word->starts_with('@')) {
      // CMake's module maps do not exist until the build, and say nothing about layout.
      more =
          word->ends_with(".modmap") ? Flags{} : split_command(read_text(entry.directory / word->substr(1)));
    } else if (const auto file = value_of({"--options-file", "-optf"})) {
      more = split_command(read_text(entry.directory / *file));
    } else if (const auto forwarded = value_of({"-Xcompiler", "--compiler-options"})) {
      more = split_command(replace_all(*forwarded, ",", " "));
    }
    flags.insert(flags.end(), more.begin(), more.end());
  }
  return normalise_flags(flags, entry.directory);
}

bool starts_with_any(const std::string& flag, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&flag](std::string_view prefix) { return flag.starts_with(prefix); });
}

Flags layout_flags(const Entry& entry, bool for_device) {
  Flags kept;
  for (const std::string& flag : expanded(entry)) {
    const bool for_host_compiler = starts_with_any(
        flag, {"-fpack-struct", "-fshort-", "-fsigned-", "-funsigned-", "-fms-extensions", "-m32", "-malign-",
               "-mms-bitfields", "-mlong-double", "-march=", "-mavx", "-msse", "-mfma"});
    const bool for_nvcc = starts_with_any(flag, {"--expt-", "-expt-", "--extended-lambda", "-rdc="});
    if (is_standard_flag(flag) || is_macro_flag(flag) || as_path_flag(flag) || (for_nvcc && for_device)) {
      kept.push_back(flag);
    } else if (for_host_compiler && (entry.is_cuda || !for_device)) {
      kept.push_back(for_device ? "-Xcompiler=" + flag : flag);
    }
  }
  // nvcc stops at C++20, and then takes its default.
  if (for_device)
    std::erase_if(
        kept, [](const std::string& flag) { return starts_with_any(flag, {"-std=c++2", "-std=gnu++2"}); });
  return kept;
}

std::string architecture(const Entry& entry) {
  const std::regex pattern("(?:^|=)(?:sm|compute)_([0-9]{2,3}[af]?)");
  for (const std::string& word : entry.words) {
    std::smatch match;
    if (word.size() < 200 && !is_macro_flag(word) && std::regex_search(word, match, pattern)) {
      return "sm_" + match.str(1);
    }
  }
  return "";
}

std::vector<Entry> read_entries(const fs::path& database) {
  std::vector<Entry> entries;
  try {
    const auto json = nlohmann::json::parse(read_text(database));
    if (!json.is_array()) throw InputError(database.string() + " is not a list of compile commands");
    for (const nlohmann::json& item : json) {
      Entry entry;
      entry.directory = fs::absolute(database).parent_path() / item.at("directory").get<std::string>();
      entry.file = weakly_canonical(entry.directory / item.at("file").get<std::string>());
      entry.words = item.contains("arguments") ? item["arguments"].get<Flags>()
                                               : split_command(item.at("command").get<std::string>());
      entry.is_cuda =
          entry.file.extension() == ".cu" ||
          std::ranges::any_of(entry.words, [](const fs::path& word) { return word.filename() == "nvcc"; });
      // C's -std means nothing to a C++ compiler.
      if (entry.file.extension() == ".c") std::erase_if(entry.words, is_standard_flag);
      entries.push_back(std::move(entry));
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{} is not a list of compile commands: {}", database.string(), error.what()));
  }
  if (entries.empty()) throw InputError(database.string() + " lists no compile commands");
  return entries;
}

auto nearness(const Entry& entry, const fs::path& file) {
  bool includes = false;
  try {
    includes = find_word(read_text(entry.file), file.filename().string()) != std::string::npos;
  } catch (const InputError&) {
    includes = false;  // a generated source may not exist yet
  }
  const auto shared = std::distance(file.begin(), std::ranges::mismatch(file, entry.file).in1);
  return std::tuple(entry.file == file, includes, entry.file.stem() == file.stem(), shared);
}

}  // namespace

ProjectFlags read_compile_commands(const fs::path& database, const fs::path& file) {
  const std::vector<Entry> entries =
      read_entries(is_directory(database) ? database / "compile_commands.json" : database);
  const fs::path wanted = weakly_canonical(file);
  std::array<const Entry*, 2> nearest{};  // by is_cuda
  std::array<decltype(nearness(entries[0], wanted)), 2> best{};
  for (const Entry& entry : entries) {
    const std::size_t language = entry.is_cuda ? 1 : 0;
    if (const auto near = nearness(entry, wanted);
        nearest.at(language) == nullptr || near > best.at(language)) {
      nearest.at(language) = &entry;
      best.at(language) = near;
    }
  }
  const Entry& device = *(nearest[1] != nullptr ? nearest[1] : nearest[0]);
  const Entry& host = nearest[0] == nullptr || device.file == wanted ? device : *nearest[0];
  return {layout_flags(host, false), layout_flags(device, true), architecture(device)};
}

}  // namespace mote::layout
