cmake_minimum_required(VERSION 3.25)
project(Sandtable LANGUAGES C CXX)

option(SANDTABLE_SIM_ONLY "Build only sim/ and its golden-hash check, as cross builds do" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

execute_process(COMMAND git describe --tags --match "v[0-9]*"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE tag
  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
string(REGEX REPLACE "^v" "" SANDTABLE_VERSION "${tag}")
if(NOT SANDTABLE_VERSION)
  set(SANDTABLE_VERSION 0.0.0-untagged)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # These settings let precompiled headers and other checkouts hit the cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD AND NOT CMAKE_CROSSCOMPILING)
  add_link_options(-fuse-ld=mold)
endif()

# Contraction is off so that float code in generators gives the same bytes on every processor.
add_compile_options(-ffp-contract=off -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow
  -Wold-style-cast -Wnon-virtual-dtor -Wimplicit-fallthrough
  -Wno-sign-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-restrict)  # GCC 12 reports it falsely for std::string's operator+.
endif()
include_directories(${PROJECT_SOURCE_DIR})

# Gives `target` every source file in and below the current folder.
function(sandtable_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  target_sources(${target} PRIVATE ${sources})
endfunction()

# sandtable_library(NAME [PUBLIC libraries...] [PRIVATE libraries...])
function(sandtable_library name)
  add_library(${name} STATIC)
  sandtable_sources(${name})
  target_link_libraries(${name} ${ARGN})
endfunction()

# Adds each subfolder that has a CMakeLists.txt.
function(sandtable_add_topics)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

enable_testing()
add_subdirectory(sim)
if(SANDTABLE_SIM_ONLY)
  add_subdirectory(tests/battles)
  add_subdirectory(tests/golden)
  return()
endif()

# Programs look beside themselves for bundled libraries. The older kind of path also serves the
# libraries that those load.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/sandtable)
add_link_options(LINKER:--disable-new-dtags)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(TBB REQUIRED)

find_package(wxWidgets 3.2 REQUIRED COMPONENTS aui propgrid gl core base)
add_library(wx INTERFACE)
target_include_directories(wx SYSTEM INTERFACE ${wxWidgets_INCLUDE_DIRS})
target_compile_definitions(wx INTERFACE ${wxWidgets_DEFINITIONS})
target_link_libraries(wx INTERFACE ${wxWidgets_LIBRARIES})

foreach(layer formats project runtime studio tests installers)
  add_subdirectory(${layer})
endforeach()
