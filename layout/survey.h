// Asks whichever compiler builds it where the fields of some types lie.
//
// survey() is one function for three witnesses: the host compiler, a running kernel, and nvcc's device pass
// alone, which folds it into an array's initialiser that cmake/device_layout.cmake reads. It records
// addresses and not offsets, because only addresses can be had from a member pointer at compile time.
//
// A type takes part by having `kName` and a constexpr `describe(visit)` that calls
// visit(member_pointer, info) for each field, where info.key is the field's name.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

#include "layout/model.h"

namespace mote::layout {

// Each type has one record for itself, then one for each field.
struct Record {
  const void* address;
  std::uint64_t size;
  std::uint64_t alignment;
};
constexpr std::size_t kWordsPerRecord = 3;

template <class T>
struct Specimen {
  T object;
};

// One object of each type.
template <class... Ts>
struct Specimens : Specimen<Ts>... {
  static constexpr std::size_t kRecords = [] {
    std::size_t count = sizeof...(Ts);
    (Ts::describe([&count](auto /*member*/, const auto& /*info*/) { ++count; }), ...);
    return count;
  }();
  using Records = std::array<Record, kRecords>;
};

template <class... Ts>
constexpr auto survey(const Specimens<Ts...>& specimens) {
  typename Specimens<Ts...>::Records records{};
  std::size_t next = 0;
  const auto record = [&]<class T>(const T& object) {
    records[next++] = {static_cast<const void*>(&object), sizeof(T), alignof(T)};
  };
  const auto record_type = [&]<class T>(const T& object) {
    record(object);
    T::describe([&](auto member, const auto& /*info*/) { record(object.*member); });
  };
  (record_type(static_cast<const Specimen<Ts>&>(specimens).object), ...);
  return records;
}

// Records as plain numbers, the form in which the build hands them over.
inline std::vector<std::uint64_t> words_of(std::span<const Record> records) {
  std::vector<std::uint64_t> words;
  for (const Record& record : records) {
    words.insert(words.end(),
                 {reinterpret_cast<std::uintptr_t>(record.address), record.size, record.alignment});
  }
  return words;
}

// Puts names to one side's survey of the same types.
template <class... Ts>
std::vector<TypeLayout> name_survey(const Specimens<Ts...>& /*types*/, std::span<const std::uint64_t> words,
                                    const Origin& origin) {
  if (words.size() != Specimens<Ts...>::kRecords * kWordsPerRecord) {
    throw std::logic_error("host and device describe different numbers of fields: " + origin.describe());
  }
  const auto take = [&words](const char* name) {
    Field taken{name, words[0], words[1], words[2]};
    words = words.subspan(kWordsPerRecord);
    return taken;
  };
  const auto name_type = [&]<class T>(const T* /*type*/) {
    const Field whole = take(T::kName);
    TypeLayout layout{whole.name, origin, whole.size, whole.alignment, {}};
    T::describe([&](auto /*member*/, const auto& info) {
      layout.fields.emplace_back(take(info.key)).offset -= whole.offset;
    });
    return layout;
  };
  return {name_type(static_cast<const Ts*>(nullptr))...};
}

template <class Types>
std::vector<TypeLayout> survey_host() {
#ifdef __clang__
  const Origin origin{Source::host_compiler, "clang " __clang_version__};
#else
  const Origin origin{Source::host_compiler, "g++ " __VERSION__};
#endif
  const Types specimens{};
  return name_survey(specimens, words_of(survey(specimens)), origin);
}

}  // namespace mote::layout
