// Makes the tables that functors point to, and keeps them alive.
#pragma once

#include <memory>
#include <vector>

#include "sim/backend.h"
#include "sim/table.h"

namespace mote::sim {

class Tables {
 public:
  explicit Tables(Backend& backend) : backend_(backend) {}

  // For `items` that `owner` holds, and that never change.
  template <class T>
  Table<T> share(const std::vector<T>& items, std::shared_ptr<const void> owner) {
    static_assert(std::is_trivially_copyable_v<T>);
    const void* copy =
        backend_.mirror(std::as_bytes(std::span(items)), owners_.emplace_back(std::move(owner)));
    return {items.data(), static_cast<const T*>(copy), static_cast<std::uint32_t>(items.size())};
  }

  template <class T>
  Table<T> keep(std::vector<T> items) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
    return share(*owner, owner);
  }

 private:
  Backend& backend_;
  std::vector<std::shared_ptr<const void>> owners_;
};

}  // namespace mote::sim
