#include "render/gl_timer.h"

namespace mote::render {

void GlTimer::start() {
  for (; read_ < started_; ++read_) {
    const GLuint query = queries_.at(read_ % kInFlight).get();
    GLuint64 value = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT_AVAILABLE, &value);
    if (value == GL_FALSE) break;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &value);
    latest_ms_ = static_cast<double>(value) * 1e-6;
  }
  running_ = started_ - read_ < kInFlight;
  if (running_) glBeginQuery(GL_TIME_ELAPSED, queries_.at(started_++ % kInFlight).get());
}

void GlTimer::stop() {
  if (std::exchange(running_, false)) glEndQuery(GL_TIME_ELAPSED);
}

}  // namespace mote::render
