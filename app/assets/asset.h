// The bytes of a file that a scene names. Here and in the readers, a BadInput gives the cause alone, and the
// caller adds the file's name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mote::app {

constexpr std::string_view kBuiltIn = "built-in:";

constexpr std::uintmax_t kMaxAssetBytes = 1U << 30U;
constexpr std::uint64_t kMaxTriangles = 10'000'000;
constexpr std::uint64_t kMaxVertices = 30'000'000;
constexpr double kMaxCoordinate = 1e9;

struct Asset {
  std::filesystem::path path;
  std::string bytes;
  std::uint64_t fingerprint = 0;          // of the bytes, and of any other files that a reader needed
  std::vector<std::string> companions{};  // those files, from this one's folder, even if they are missing
};

// For a file that does not exist, a phrase such as "; did you mean `Logo.obj`? ...", or nothing.
std::string hint_if_missing(const std::filesystem::path& path);

Asset read_asset(const std::filesystem::path& path);
Asset built_in_asset(std::string_view name);

// In lower case, with no dot.
std::string extension_of(const std::filesystem::path& path);

// Throws if a count of `things` is past its limit.
void check_count(std::uint64_t count, std::uint64_t limit, std::string_view things);

}  // namespace mote::app
