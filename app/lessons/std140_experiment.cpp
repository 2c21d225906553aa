// Sends a struct to a uniform block. The GL driver says where the block's members lie, and a shader reads
// them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/lessons/code/std140.h"
#include "app/lessons/experiments.h"
#include "app/lessons/fountain.h"
#include "app/lessons/parcel.h"
#include "layout/explain.h"
#include "render/offscreen_context.h"
#include "render/program.h"
#include "render/render_target.h"
#include "sim/error.h"

namespace mote::lessons {
namespace {

layout::Field float_at(const std::string& name, std::size_t offset) {
  return {
      .name = name, .offset = offset, .size = sizeof(float), .kind = layout::Kind::floating, .type = "float"};
}

layout::TypeLayout host_layout(const Parcel& parcel) {
  layout::TypeLayout host{
      "Look", {layout::Source::host_compiler, "the host compiler"}, parcel.bytes.size(), 0, {}};
  for (const Value& value : parcel.values) host.fields.push_back(float_at(value.name, value.offset));
  return host;
}

// A program in which pixel n is value n.
class BlockReader {
 public:
  explicit BlockReader(const std::vector<Value>& values)
      : values_(values), program_("std140", render::shader_text("fullscreen.vert"), shader_for(values)) {
    program_.use();
    GLint name = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &name);
    name_ = static_cast<GLuint>(name);
  }

  [[nodiscard]] layout::TypeLayout block_layout() const {
    GLint size = 0;
    glGetActiveUniformBlockiv(name_, 0, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
    layout::TypeLayout block{"Look",
                             {layout::Source::running_device, render::describe_gl()},
                             static_cast<std::size_t>(size),
                             0,
                             {}};
    for (const Value& value : values_) block.fields.push_back(float_at(value.name, offset_of(value.name)));
    return block;
  }

  [[nodiscard]] Numbers read(const Bytes& block) const {
    const render::GlObject buffer = render::make_buffer();
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer.get());
    glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(block.size()), block.data(), GL_STATIC_DRAW);
    glUniformBlockBinding(name_, 0, 0);

    const auto width = static_cast<int>(values_.size());
    const render::RenderTarget target({width, 1}, GL_RGBA32F);
    const render::GlObject no_vertices = render::make_vertex_array();
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer());
    glViewport(0, 0, width, 1);
    glDisable(GL_BLEND);
    glBindVertexArray(no_vertices.get());
    program_.use();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    std::vector<float> pixels(values_.size());
    glReadPixels(0, 0, width, 1, GL_RED, GL_FLOAT, pixels.data());
    glUseProgram(0);
    render::check_gl("read a uniform block");
    return {pixels.begin(), pixels.end()};
  }

 private:
  static std::string shader_for(const std::vector<Value>& values) {
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const Value& value : values) names.push_back(value.name);
    return fmt::format(
        "{}\nout vec4 pixel;\nvoid main() {{ pixel = vec4(float[]({})[int(gl_FragCoord.x)]); }}\n",
        std140::kBlock, fmt::join(names, ", "));
  }

  [[nodiscard]] std::size_t ask(const std::string& uniform, GLenum property) const {
    const char* text = uniform.c_str();
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(name_, 1, &text, &index);
    if (index == GL_INVALID_INDEX) throw DeviceFault("the GL driver does not know the uniform " + uniform);
    GLint answer = 0;
    glGetActiveUniformsiv(name_, 1, &index, property, &answer);
    return static_cast<std::size_t>(answer);
  }

  // Of `tint.y` or `speeds[1]`. The driver knows only whole vectors and arrays.
  [[nodiscard]] std::size_t offset_of(const std::string& path) const {
    const std::size_t split = path.find_first_of(".[");
    const std::string uniform = path.substr(0, split);
    if (path[split] == '.') return ask(uniform, GL_UNIFORM_OFFSET) + (path.back() - 'x') * sizeof(float);
    return ask(uniform + "[0]", GL_UNIFORM_OFFSET) +
           std::stoul(path.substr(split + 1)) * ask(uniform + "[0]", GL_UNIFORM_ARRAY_STRIDE);
  }

  const std::vector<Value>& values_;
  render::Program program_;
  GLuint name_ = 0;
};

}  // namespace

Outcome run_std140(const Lab& lab, Variant variant) {
  using namespace std140;
  const auto fill = [](auto& look, std::size_t /*index*/) {
    look.axis = {0, 1, 0};
    look.tint = {1, 0.5F, 0.25F};
    look.speeds[0].x = 6;
    look.speeds[1].x = 8;
  };
  Parcel parcel = variant == Variant::broken ? parcel_of<broken::Look, Fields>(1, fill)
                                             : parcel_of<fixed::Look, Fields>(1, fill);
  std::optional<render::OffscreenContext> context;
  if (!lab.has_gl_context) context.emplace();
  const BlockReader reader(parcel.values);
  const layout::TypeLayout block = reader.block_layout();
  Bytes padded = parcel.bytes;
  padded.resize(std::max(padded.size(), block.size));  // to read past a buffer's end is undefined
  parcel.receive(reader.read(padded));

  Outcome outcome{Source::gl_driver, block.origin.describe()};
  outcome.observed = {static_cast<double>(parcel.bytes.size()), static_cast<double>(block.size)};
  outcome.rows = {{"size", std::to_string(parcel.bytes.size()), std::to_string(block.size)}};
  outcome.comparison = layout::compare(host_layout(parcel), block);
  if (!outcome.comparison->differences.empty()) outcome.finding = layout::headline(*outcome.comparison);
  parcel.report(*outcome.comparison, outcome);
  outcome.trace.reader.title = "shader";
  const auto jet = [&parcel](float x, const char* speed) {
    return Jet{.position = {x, 1, 0},
               .velocity = parcel.arrived_vector("axis") * parcel.arrived(speed),
               .color = parcel.arrived_vector("tint"),
               .count = 2500};
  };
  outcome.world = fountain_of({jet(-1.8F, "speeds[0]"), jet(1.8F, "speeds[1]")});
  return outcome;
}

}  // namespace mote::lessons
