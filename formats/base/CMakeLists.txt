sandtable_library(formats_base PUBLIC sim fmt::fmt tl::expected)
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS VERSION="${SANDTABLE_VERSION}")

find_program(MSGFMT msgfmt REQUIRED)
file(GLOB catalogues CONFIGURE_DEPENDS languages/*/*.po)
add_custom_command(OUTPUT catalogues.inc DEPENDS ${catalogues} COMMAND ${CMAKE_COMMAND}
  -D MSGFMT=${MSGFMT} -D OUTPUT=catalogues.inc -P ${CMAKE_CURRENT_SOURCE_DIR}/languages/embed.cmake)
target_sources(formats_base PRIVATE catalogues.inc)
set_property(SOURCE language.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
set_property(SOURCE language.cpp PROPERTY COMPILE_OPTIONS -Wno-overlength-strings)
