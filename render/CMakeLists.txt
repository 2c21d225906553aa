find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(GLEW REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)

add_library(mote_render STATIC
  camera.cpp
  gl.cpp
  gl_timer.cpp
  interop.cpp
  offscreen_context.cpp
  particle_buffers.cpp
  post_process.cpp
  program.cpp
  render_target.cpp
  sprite_renderer.cpp
  window.cpp)
target_link_libraries(mote_render PUBLIC mote_sim GLEW::GLEW OpenGL::OpenGL glfw glm::glm-header-only PRIVATE OpenGL::EGL)
target_compile_definitions(mote_render PUBLIC GLEW_NO_GLU GLFW_INCLUDE_NONE)

mote_embed(mote_render shader_files
  shaders/blur.frag shaders/fullscreen.vert shaders/sprite.frag shaders/sprite.vert shaders/tone_map.frag
  sim/hash.inl)
