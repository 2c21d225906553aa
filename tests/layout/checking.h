// What the layout tests share: a folder of sources, and short ways to check them.
#pragma once

#include <gmock/gmock.h>

#include "layout/check.h"
#include "layout/compile/process.h"
#include "layout/compile/scratch.h"
#include "layout/explain.h"
#include "layout/report.h"
#include "layout/text.h"

namespace mote::test {

using namespace layout;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Checking : public testing::Test {
 protected:
  std::string write(const std::string& name, std::string_view text) {
    write_text(folder.path() / name, text);
    return folder.path() / name;
  }

  Exit run(const std::vector<std::string>& command) {
    return run_process(command, folder.path(), std::chrono::minutes(5));
  }

  static std::vector<Comparison> check_all(std::string_view source, Request request = {}) {
    request.find_fix = false;
    return check_source(source, request);
  }

  static Comparison check_one(std::string_view source, const Request& request) {
    return check_all(source, request).at(0);
  }

  Scratch folder;
};

// "name: verdict" for each.
inline std::vector<std::string> verdicts(const std::vector<Comparison>& comparisons) {
  std::vector<std::string> texts;
  texts.reserve(comparisons.size());
  for (const Comparison& comparison : comparisons)
    texts.push_back(comparison.host.name + ": " + comparison.verdict());
  return texts;
}

inline Field field(const TypeLayout& layout, const std::string& name) {
  if (const Field* found = layout.find(name)) return *found;
  throw std::out_of_range(layout.name + " has no field " + name);
}

}  // namespace mote::test
