find_package(Freetype REQUIRED)
find_package(GLEW REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)

sandtable_library(runtime_render PUBLIC formats_image formats_model GLEW::GLEW OpenGL::OpenGL
  PkgConfig::imgui Freetype::Freetype
  PRIVATE formats_fonts meshoptimizer::meshoptimizer OpenGL::EGL TBB::tbb)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(OUTPUT shaders.inc DEPENDS ${shaders}
  COMMAND ${CMAKE_COMMAND} -D OUTPUT=shaders.inc -P ${PROJECT_SOURCE_DIR}/shaders/embed.cmake)
target_sources(runtime_render PRIVATE shaders.inc)
target_include_directories(runtime_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Without errno, square roots are one instruction.
target_compile_options(runtime_render PRIVATE -fno-math-errno)
set_property(SOURCE fog_layer.cpp tile_paint.cpp PROPERTY COMPILE_OPTIONS -O3)
