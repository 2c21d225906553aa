// What Python's three ways of describing bytes call each scalar.
#pragma once

#include <array>
#include <string_view>

#include "layout/model.h"

namespace mote::layout {

// Formats and dtypes past these are refused.
constexpr std::size_t kMaxFormatLength = std::size_t{1} << 20;
constexpr std::size_t kMaxPackedBytes = std::size_t{1} << 31;

struct PythonScalar {
  Kind kind;
  std::size_t size;
  char code;  // of the struct module, with standard sizes; NumPy takes the same letters
  std::string_view numpy;
  std::string_view numpy_name;
  std::string_view ctypes;
};

constexpr std::array<PythonScalar, 13> kPythonScalars{{
    {Kind::boolean, 1, '?', "b1", "bool", "c_bool"},
    {Kind::signed_integer, 1, 'b', "i1", "int8", "c_int8"},
    {Kind::signed_integer, 2, 'h', "i2", "int16", "c_int16"},
    {Kind::signed_integer, 4, 'i', "i4", "int32", "c_int32"},
    {Kind::signed_integer, 8, 'q', "i8", "int64", "c_int64"},
    {Kind::unsigned_integer, 1, 'B', "u1", "uint8", "c_uint8"},
    {Kind::unsigned_integer, 2, 'H', "u2", "uint16", "c_uint16"},
    {Kind::unsigned_integer, 4, 'I', "u4", "uint32", "c_uint32"},
    {Kind::unsigned_integer, 8, 'Q', "u8", "uint64", "c_uint64"},
    {Kind::floating, 2, 'e', "f2", "float16", "c_uint16"},  // ctypes has no half, so it carries the bits
    {Kind::floating, 4, 'f', "f4", "float32", "c_float"},
    {Kind::floating, 8, 'd', "f8", "float64", "c_double"},
    {Kind::pointer, 8, 'Q', "u8", "uintp", "c_void_p"},
}};

}  // namespace mote::layout
