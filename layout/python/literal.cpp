#include "layout/python/literal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "layout/error.h"
#include "layout/python/scalars.h"
#include "layout/text.h"

namespace mote::layout {
namespace {

using Form = Literal::Form;

constexpr int kMaxDepth = 100;

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  Literal whole() {
    Literal literal = value(0);
    if (peek() != '\0' || at_ != text_.size()) fail("the dtype should end here");
    return literal;
  }

 private:
  [[noreturn]] void fail(std::string_view why) const {
    throw InputError(fmt::format("--dtype, character {}: {}", at_ + 1, why));
  }

  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ == text_.size() ? '\0' : text_[at_];
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  Literal value(int depth) {
    if (depth > kMaxDepth) fail(fmt::format("it is nested more than {} deep", kMaxDepth));
    if (take('[')) return items({Form::list}, ']', depth);
    if (take('{')) return items({Form::dict}, '}', depth);
    if (take('(')) return items({Form::tuple}, ')', depth);
    const char first = peek();
    if (first == '\'' || first == '"') return string();
    if (first >= '0' && first <= '9') return number();
    const std::size_t start = at_;
    while (at_ < text_.size() && (is_word_character(text_[at_]) || text_[at_] == '.')) ++at_;
    if (at_ == start) fail("expected a string, a number, a name or a bracket");
    const std::string name(text_.substr(start, at_ - start));
    return take('(') ? items({Form::call, name}, ')', depth) : Literal{Form::name, name};
  }

  Literal items(Literal holder, char closer, int depth) {
    bool after_comma = true;
    while (!take(closer)) {
      if (!after_comma) fail(fmt::format("expected ',' or '{}'", closer));
      Literal item = value(depth + 1);
      const bool is_dict = holder.form == Form::dict;
      if (is_dict && (item.form != Form::string || !take(':'))) fail("expected a quoted key and ':'");
      if (is_dict || (holder.form == Form::call && item.form == Form::name && take('='))) {
        std::string key = std::move(item.text);
        item = value(depth + 1);
        item.key = std::move(key);
      }
      holder.items.push_back(std::move(item));
      after_comma = take(',');
    }
    const bool only_groups = holder.form == Form::tuple && holder.items.size() == 1 && !after_comma;
    return only_groups ? holder.items.front() : holder;
  }

  Literal string() {
    const char quote = text_[at_++];
    Literal literal{Form::string};
    for (; at_ < text_.size() && text_[at_] != quote; ++at_) {
      if (text_[at_] == '\\' && at_ + 1 < text_.size()) ++at_;
      literal.text += text_[at_];
    }
    if (!take(quote)) fail("a string is not closed");
    return literal;
  }

  Literal number() {
    Literal literal{Form::number};
    const auto [after, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), literal.number);
    if (error != std::errc() || literal.number > kMaxPackedBytes) fail("the number is too large");
    at_ = static_cast<std::size_t>(after - text_.data());
    return literal;
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

const Literal* Literal::find(std::string_view wanted) const {
  const auto found = std::ranges::find(items, wanted, &Literal::key);
  return found == items.end() ? nullptr : &*found;
}

Literal parse_literal(std::string_view text) { return Parser(text).whole(); }

}  // namespace mote::layout
