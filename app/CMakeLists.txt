# Apart, so that it is built without the flags that Mote's exact replay needs.
add_library(mote_baseline STATIC bench/usual_cpu.cpp bench/usual_pile_cpu.cpp)
target_link_libraries(mote_baseline PRIVATE mote_options OpenMP::OpenMP_CXX $<BUILD_LOCAL_INTERFACE:mote_thrust_openmp>)

add_subdirectory(lessons)

add_library(mote_app STATIC
  cli.cpp
  assets/asset.cpp
  assets/load_files.cpp
  assets/read_field.cpp
  assets/read_mesh.cpp
  assets/read_texture.cpp
  assets/tidy_gltf.cpp
  assets/tidy_obj.cpp
  assets/tidy_ply.cpp
  assets/tidy_stl.cpp
  assets/words.cpp
  bench/contact_cases.cpp
  bench/fountain_scene.cpp
  bench/frame_cases.cpp
  bench/gl_cases.cpp
  bench/output_cases.cpp
  bench/result.cpp
  bench/simulation_cases.cpp
  bench/stepping.cpp
  bench/verify.cpp
  commands/bench.cpp
  commands/check.cpp
  commands/command.cpp
  commands/doctor.cpp
  commands/export.cpp
  commands/layout.cpp
  commands/lesson.cpp
  commands/render.cpp
  commands/view.cpp
  edit/document.cpp
  edit/file_paths.cpp
  edit/history.cpp
  edit/things.cpp
  files/columns.cpp
  files/output_file.cpp
  files/ply.cpp
  files/pvd.cpp
  files/usd.cpp
  files/usd_crate.cpp
  files/video.cpp
  files/vtp.cpp
  inspect/functor_layouts.cpp
  inspect/header_watch.cpp
  output/background_job.cpp
  output/export_job.cpp
  output/interrupt.cpp
  output/name_pattern.cpp
  output/plan.cpp
  output/process.cpp
  output/render_job.cpp
  output/watched.cpp
  panel/byte_map_view.cpp
  panel/byte_trace_view.cpp
  panel/classroom.cpp
  panel/dialog.cpp
  panel/echo_view.cpp
  panel/file_chooser.cpp
  panel/file_menu.cpp
  panel/form.cpp
  panel/gizmos.cpp
  panel/handles.cpp
  panel/key_editor.cpp
  panel/layout_form.cpp
  panel/layout_header.cpp
  panel/layout_report.cpp
  panel/layout_tab.cpp
  panel/lesson_exhibit.cpp
  panel/lesson_page.cpp
  panel/lesson_picture.cpp
  panel/lessons_tab.cpp
  panel/notices.cpp
  panel/outlines.cpp
  panel/output_tab.cpp
  panel/panel.cpp
  panel/playground_page.cpp
  panel/projection.cpp
  panel/scene_tab.cpp
  panel/status_tab.cpp
  panel/steering.cpp
  panel/theme.cpp
  panel/transport.cpp
  panel/widgets.cpp
  scene/overrides.cpp
  scene/patch.cpp
  scene/reader.cpp
  scene/reference.cpp
  scene/scene_source.cpp
  scene/slips.cpp
  scene/source_text.cpp
  scene/suggest.cpp
  scene/toml.cpp
  scene/writer.cpp
  usage/command_reference.cpp
  usage/completions.cpp
  view/catch_up.cpp
  view/draft.cpp
  view/live_scene.cpp
  view/painter.cpp
  view/screen.cpp
  view/stage.cpp
  view/viewer.cpp)
target_link_libraries(mote_app
  PUBLIC mote_render mote_layout mote_lessons imgui::imgui
  PRIVATE mote_baseline CLI11::CLI11 implot::implot nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_link_libraries(mote_app PRIVATE assimp::assimp PNG::PNG)
target_compile_definitions(mote_app PRIVATE MOTE_VERSION="${PROJECT_VERSION}")

# Apart, so that these libraries' headers and flags reach only the files that need them.
add_library(mote_encoders OBJECT files/exr.cpp files/png.cpp output/progress.cpp)
target_link_libraries(mote_encoders PRIVATE mote_render indicators::indicators libdeflate::libdeflate_shared OpenEXR::OpenEXR)
target_link_libraries(mote_app PRIVATE mote_encoders)

# Video goes through the ffmpeg that the build finds, so that no environment has to be activated.
find_program(MOTE_FFMPEG ffmpeg)
set_source_files_properties(files/video.cpp PROPERTIES COMPILE_DEFINITIONS
  "MOTE_BUILT_WITH_FFMPEG=\"$<IF:$<BOOL:${MOTE_FFMPEG}>,${MOTE_FFMPEG},ffmpeg>\"")

if(MOTE_CUDA)
  target_sources(mote_baseline PRIVATE bench/usual_cuda.cu bench/usual_pile_cuda.cu)
  target_sources(mote_app PRIVATE inspect/device_survey.cu)
  mote_device_layout(mote_app inspect/functor_records.cu)
endif()

file(GLOB scenes CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/assets/scenes/*.toml")
mote_embed(mote_app scene_files ${scenes})
file(GLOB assets CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  "${PROJECT_SOURCE_DIR}/assets/meshes/*" "${PROJECT_SOURCE_DIR}/assets/fields/*")
mote_embed(mote_app asset_files ${assets})
mote_embed(mote_app font_files
  assets/fonts/Inter-Regular.otf assets/fonts/Inter-SemiBold.otf assets/fonts/SourceCodePro-Medium.ttf)

# A library, so that programs with forces of their own start in the same way.
add_library(mote_main STATIC main.cpp)
target_link_libraries(mote_main PUBLIC mote_app)

add_executable(mote $<TARGET_OBJECTS:mote_main>)
target_link_libraries(mote PRIVATE mote_app)
