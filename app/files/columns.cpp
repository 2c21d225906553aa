#include "app/files/columns.h"

#include <algorithm>

namespace mote::app {
namespace {

constexpr std::uint64_t kLengthBytes = sizeof(std::uint64_t);

}  // namespace

std::size_t bytes_per_particle(std::span<const Column> columns) {
  std::size_t bytes = 0;
  for (const Column& one : columns) bytes += one.bytes;
  return bytes;
}

ColumnBlock::ColumnBlock(std::span<const Column> columns, std::uint64_t particles)
    : columns_(columns), particles_(particles) {
  for (const Column& one : columns)
    offsets_.push_back(offsets_.back() + kLengthBytes + (particles * one.bytes + 7) / 8 * 8);
}

void ColumnBlock::begin(OutputFile& file, std::uint64_t start, Length length) {
  start_ = start;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const std::uint64_t value = particles_ * (length == Length::in_bytes ? columns_[index].bytes : 1);
    file.write_at(start + offsets_[index], bytes_of(value));
  }
}

void ColumnBlock::add(OutputFile& file, Records records) {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& one = columns_[index];
    const std::size_t bytes = records.size() * one.bytes;
    values_.resize(std::max(values_.size(), bytes));
    one.pack(records, added_, values_.data());
    file.write_at(start_ + offsets_[index] + kLengthBytes + added_ * one.bytes,
                  std::span(values_).first(bytes));
  }
  added_ += records.size();
}

}  // namespace mote::app
