// A file name that may have a place for a frame's number, as in out/%04d.png.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace mote::app {

class NamePattern {
 public:
  // `%d` and `%04d` stand for the number, and `%%` for a percent sign. Throws BadInput if there are two
  // places.
  explicit NamePattern(const std::string& text);
  // The number, at least `digits` long, between two texts that are taken as they are.
  NamePattern(std::string before, int digits, std::string after)
      : before_(std::move(before)), digits_(digits), after_(std::move(after)) {}

  [[nodiscard]] bool is_numbered() const { return digits_.has_value(); }
  [[nodiscard]] std::filesystem::path operator()(std::int64_t number) const;

 private:
  std::string before_;
  std::optional<int> digits_;
  std::string after_;
};

}  // namespace mote::app
