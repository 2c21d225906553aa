// Checks a user's header: the way in for the command, the panel and the lessons.
//
// The user's code is compiled and never run. These block while compilers run, may be called from any
// thread, and throw InputError or CannotTell. A request on `stop` ends them at once, with CannotTell.
#pragma once

#include <stop_token>
#include <string_view>
#include <vector>

#include "layout/compare.h"
#include "layout/error.h"
#include "layout/request.h"

namespace mote::layout {

// One comparison for a type or a kernel, or one for each struct that the file defines. Never empty.
std::vector<Comparison> check(const Request& request, const std::stop_token& stop = {});

// The same for text that is in no file. `request.file` only lends its name, and may be empty.
std::vector<Comparison> check_source(std::string_view source, Request request,
                                     const std::stop_token& stop = {});

// The device's side alone.
std::vector<TypeLayout> device_layouts(const Request& request, const std::stop_token& stop = {});

}  // namespace mote::layout
