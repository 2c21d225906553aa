// Changes to a user's sources and flags that exist only in memory, and a way to compile them.
#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "layout/compare.h"
#include "layout/compile/build.h"
#include "layout/compile/probe.h"

namespace mote::layout {

class Draft {
 public:
  explicit Draft(Build original) : build(std::move(original)) {}

  // The lines of a file, to change. A line is deleted by emptying it, so that the others keep their numbers.
  // Null if the place is in no file of the user's.
  std::vector<std::string>* lines(const Place& place);

  [[nodiscard]] Fix fix() const;

  // Compiles the changed files in a mirror of their folders, so the user's own are never written.
  [[nodiscard]] Comparison measure(const Subject& subject, const std::stop_token& stop) const;

  Build build;
  std::vector<std::string> steps;

 private:
  struct File {
    std::vector<std::string> before;
    std::vector<std::string> after;
  };

  std::map<std::string, File> files_;
};

}  // namespace mote::layout
