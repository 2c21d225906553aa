// A comparison in plain sentences, for the terminal, the panel and the lessons. Names stand in `backticks`.
#pragma once

#include <string>
#include <vector>

#include "layout/compare.h"

namespace mote::layout {

// One line: the first thing that goes wrong, the reason for not knowing, or what agrees.
std::string headline(const Comparison& comparison);

// Some of the host's bytes that a field on the device is made of.
struct Trace {
  std::size_t begin;
  std::size_t end;
  std::string host_field;  // empty for padding, and for bytes past the end
};

struct Misread {
  std::string field;  // on the device; empty when it is about the whole type
  std::string text;   // "`y` reads the host's `z`"
  std::vector<Trace> traces{};
};

// What the kernel gets wrong, if the host's bytes are copied to it as they are.
std::vector<Misread> misreads(const Comparison& comparison);

// The texts of as many as a reader will take in, and then a count of the rest.
std::vector<std::string> first_misreads(const Comparison& comparison);

// Why the first difference arises. Empty if there is none.
std::string cause(const Comparison& comparison);

// The notes, and the doubts that are not in the headline.
std::vector<std::string> remarks(const Comparison& comparison);

// What can still be wrong after a match.
std::vector<std::string> not_ruled_out(const Comparison& comparison);

}  // namespace mote::layout
