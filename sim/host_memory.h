#pragma once

#include <cstddef>
#include <string>

namespace mote::sim {

// What this process can still allocate: the least of free memory, its container's limit and its own.
std::size_t free_host_bytes();

// "1.50 GiB"
std::string format_bytes(double bytes);

}  // namespace mote::sim
