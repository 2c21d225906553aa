// A linked shader program.
#pragma once

#include <string_view>

#include "render/gl.h"

namespace mote::render {

// The text of a file in shaders/.
std::string_view shader_text(std::string_view name);

class Program {
 public:
  // `preamble` goes in front of each stage. Throws a DeviceFault that holds the driver's log.
  Program(std::string_view name, std::string_view vertex, std::string_view fragment,
          std::string_view preamble = {}, std::string_view geometry = {});

  void use() const { glUseProgram(program_.get()); }
  [[nodiscard]] GLint operator[](const char* uniform) const {
    return glGetUniformLocation(program_.get(), uniform);
  }

 private:
  GlObject program_;
};

}  // namespace mote::render
