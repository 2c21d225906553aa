// As much of USD's binary format, "crate" 0.8, as one prim with time-sampled arrays needs.
//
// A crate is a heap of values followed by tables that point into it, so arrays can go to the disk as they
// come. OpenUSD's own writer takes each array whole, in memory.
#pragma once

#include <string>
#include <vector>

#include "app/files/output_file.h"

namespace mote::app {

class UsdCrate {
 public:
  // The format's own numbers.
  enum class Type : std::uint8_t {
    int32 = 3,
    int64 = 5,
    float32 = 8,
    float64 = 9,
    string = 10,
    token = 11,
    float3 = 24,
    token_list = 41,
    specifier = 42,
    time_samples = 46,
    float64_list = 48,
  };

  // A type, with either the value itself or its place in the file.
  enum class Value : std::uint64_t {};
  using Fields = std::vector<std::pair<std::string, Value>>;

  struct Attribute {
    std::string name;
    Fields fields;
  };

  explicit UsdCrate(OutputFile& file) : file_(file) {}

  // Returns the place of `bytes` that the caller is to fill.
  std::uint64_t reserve(std::uint64_t bytes);
  // An array that lies at `place`: a 64-bit count, and then the elements.
  static Value array_at(Type type, std::uint64_t place);

  static Value define();  // the specifier of an ordinary prim
  Value token(const std::string& text);
  Value number(double value);
  Value array(Type type, std::uint64_t count, std::span<const std::byte> elements);
  Value strings(const std::vector<std::string>& texts);
  Value times(std::span<const double> time_codes);
  // One value for each of `times`.
  Value time_samples(Value times, std::span<const Value> values);

  // Writes the tables for a layer with one prim, which has at least one attribute.
  void finish(Fields layer, const std::string& prim_name, Fields prim,
              const std::vector<Attribute>& attributes);

 private:
  std::uint32_t token_index(const std::string& text);
  Value token_list(const std::vector<std::string>& texts);
  std::uint64_t append(std::string_view bytes);
  [[nodiscard]] std::string tokens_section() const;
  std::string paths_section(const std::string& prim_name, const std::vector<Attribute>& attributes);

  static constexpr std::uint64_t kHeaderBytes = 88;

  OutputFile& file_;
  std::uint64_t end_ = kHeaderBytes;
  // A path marks a property by negating its token's index, so index 0 goes to one that is never used.
  std::vector<std::string> tokens_{"unused"};
  std::vector<std::uint32_t> strings_;  // as tokens
};

}  // namespace mote::app
