// The address of a parameter, such as emitter[2].shape.radius. Files, --set and widgets all use it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mote::sim {

// A chain of links on the caller's stack, so that naming a valid value costs no allocation.
class KeyPath {
 public:
  KeyPath() = default;

  // The result refers to this path and to `key`, and must outlive neither.
  [[nodiscard]] KeyPath operator/(std::string_view key) const { return {this, key, kNoIndex}; }
  [[nodiscard]] KeyPath operator[](std::size_t index) const { return {this, {}, index}; }

  [[nodiscard]] std::string text() const {
    std::string result = parent_ == nullptr ? std::string() : parent_->text();
    if (index_ != kNoIndex) return result + "[" + std::to_string(index_) + "]";
    if (!result.empty() && !key_.empty()) result += '.';
    return result.append(key_);
  }

 private:
  static constexpr std::size_t kNoIndex = ~std::size_t{0};

  KeyPath(const KeyPath* parent, std::string_view key, std::size_t index)
      : parent_(parent), key_(key), index_(index) {}

  const KeyPath* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = kNoIndex;
};

}  // namespace mote::sim
