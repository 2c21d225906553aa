// Recognises the usual slips in typing TOML, such as a decimal comma, and says what to write.
#pragma once

#include <string>
#include <string_view>

namespace mote::app {

// Both give a phrase such as "quotes must be straight; write `name = "jet"`", or nothing.

// For a line that does not parse.
std::string slip_in_line(std::string_view line);
// For text that stands where a number, a list or a flag should.
std::string slip_in_value(std::string_view text);

}  // namespace mote::app
