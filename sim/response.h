// What can happen at a contact.
#pragma once

#include <array>
#include <cstdint>

namespace mote::sim {

enum class Response : std::uint8_t { bounce, stick, kill };
constexpr std::array<const char*, 3> names_of(Response /*value*/) { return {"bounce", "stick", "kill"}; }

// What makes a parent give birth.
enum class Trigger : std::uint8_t { death, collision };
constexpr std::array<const char*, 2> names_of(Trigger /*value*/) { return {"death", "collision"}; }

}  // namespace mote::sim
