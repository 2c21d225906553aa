add_library(mote_render STATIC
  camera.cpp
  collider_renderer.cpp
  gl.cpp
  gl_timer.cpp
  interop.cpp
  offscreen_context.cpp
  particle_buffers.cpp
  particle_renderer.cpp
  post_process.cpp
  program.cpp
  programs.cpp
  render_target.cpp
  solid_layer.cpp
  sprite_pictures.cpp
  style.cpp
  window.cpp)
target_link_libraries(mote_render PUBLIC mote_sim GLEW::GLEW OpenGL::OpenGL glfw glm::glm-header-only PRIVATE OpenGL::EGL)
target_compile_definitions(mote_render PUBLIC GLEW_NO_GLU GLFW_INCLUDE_NONE)

mote_embed(mote_render shader_files
  shaders/blur.frag shaders/fullscreen.vert shaders/light.frag shaders/puff.frag shaders/tone_map.frag
  shaders/camera.glsl shaders/particle.glsl shaders/shading.glsl shaders/unhidden.glsl
  shaders/hollows.frag shaders/solid.frag shaders/solid.vert shaders/solid_colors.frag shaders/solid_depths.frag
  shaders/sphere.frag shaders/sphere.geom shaders/sphere.vert
  shaders/sprite.frag shaders/sprite.geom shaders/sprite.vert
  shaders/trail.frag shaders/trail.vert
  sim/hash.inl)
