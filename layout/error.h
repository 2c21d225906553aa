// The two ways in which a check can end without a comparison.
#pragma once

#include <stdexcept>

namespace mote::layout {

// A file, name, flag or format that the user can correct.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A compiler refused the code. The message holds the compiler's own.
struct CompileError : InputError {
  using InputError::InputError;
};

// The input may be fine, but a compiler is missing, ran out of time or gave nothing readable.
struct CannotTell : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace mote::layout
