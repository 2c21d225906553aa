#include "sim/backend.h"

namespace mote::sim {

const void* Backend::mirror(std::span<const std::byte> bytes, const std::shared_ptr<const void>& owner) {
  if (!is_cuda() || bytes.empty()) return bytes.data();
  const auto known = mirrors_.find(bytes.data());
  if (known != mirrors_.end() && !known->second.owner.expired()) return known->second.copy.get();

  free_stale_mirrors();
  Buffer copy = allocate(bytes.size());
  upload(copy.get(), bytes.data(), bytes.size());
  return mirrors_.emplace(bytes.data(), Mirror{owner, std::move(copy)}).first->second.copy.get();
}

void Backend::free_stale_mirrors() {
  std::erase_if(mirrors_, [](const auto& entry) { return entry.second.owner.expired(); });
}

}  // namespace mote::sim
