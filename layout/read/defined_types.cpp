#include "layout/read/defined_types.h"

#include <algorithm>
#include <map>

#include "layout/text.h"

namespace mote::layout {
namespace {

class Search {
 public:
  explicit Search(const std::filesystem::path& file) : file_(file), source_(read_text(file)) {}

  void visit(const Die& scope, const std::string& prefix) {
    for (const Die& die : scope.children()) {
      if (die.tag() == DW_TAG_namespace) visit(die, die.name().empty() ? prefix : prefix + die.name() + "::");
      if (!die.is_record() && die.tag() != DW_TAG_typedef) continue;
      if (scope.is_record() && !die.is_public_in(scope)) continue;
      const std::string name = die.name();
      if (name.empty() || name.starts_with('<') || !is_in_file(die)) continue;
      if (die.tag() == DW_TAG_typedef) {
        if (names_a_new_struct(die)) add(die, {prefix + name});
      } else if (!die.has(DW_AT_declaration)) {
        add(die, {prefix + name, die.tag() == DW_TAG_union_type ? "union" : "struct"});
        visit(die, prefix + name + "::");
      }
    }
  }

  std::multimap<std::size_t, TypeName> by_line;

 private:
  bool is_in_file(const Die& die) {
    auto [known, is_new] = is_ours_.try_emplace(die.file());
    std::error_code ignored;
    if (is_new) known->second = std::filesystem::equivalent(known->first, file_, ignored);
    return known->second;
  }

  // `typedef struct {...} Name`, or an alias of one of the file's templates that nothing has instantiated.
  bool names_a_new_struct(const Die& alias) {
    const auto target = alias.reference(DW_AT_type);
    if (!target || !target->is_record()) return false;
    const std::string name = target->name();
    if (name.empty()) return is_in_file(*target);
    const std::string pattern = name.substr(0, name.find('<'));
    return target->has(DW_AT_declaration) && pattern != name &&
           (find_word(source_, "struct " + pattern) != std::string::npos ||
            find_word(source_, "class " + pattern) != std::string::npos);
  }

  void add(const Die& die, TypeName type) {
    // How the compilers write an unnamed namespace.
    for (const char* unnamed : {"(anonymous namespace)", "{anonymous}", "_GLOBAL__N_"}) {
      for (std::size_t at = type.name.find(unnamed); at != std::string::npos; at = type.name.find(unnamed)) {
        type.name.erase(at, type.name.find("::", at) + 2 - at);
      }
    }
    by_line.emplace(die.number(DW_AT_decl_line).value_or(0), std::move(type));
  }

  std::filesystem::path file_;
  std::string source_;
  std::map<std::string, bool> is_ours_;
};

}  // namespace

std::vector<TypeName> defined_types(const ObjectFile& object, const std::filesystem::path& file) {
  Search search(file);
  search.visit(object.unit(), "");
  std::vector<TypeName> types;
  for (const auto& [line, type] : search.by_line) {
    if (std::ranges::count(types, type) == 0) types.push_back(type);
  }
  return types;
}

}  // namespace mote::layout
