set(programs sandtable sandtable-player sandtable-studio)
list(TRANSFORM programs PREPEND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ OUTPUT_VARIABLE program_files)

add_executable(bundle bundle.cpp)
target_link_libraries(bundle PRIVATE project_shipping)
set_target_properties(bundle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# They lie in the build tree as in an installed one, so that a game can be exported from either.
set(licences ${PROJECT_BINARY_DIR}/share/sandtable/licences)
add_custom_command(OUTPUT ${licences}/sandtable.txt DEPENDS licences bundle ${programs} VERBATIM
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/licences ${licences} $<TARGET_FILE:bundle> ${program_files})
foreach(program IN LISTS programs)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz)
  add_custom_command(OUTPUT ${page} DEPENDS manual ${program} VERBATIM
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual $<TARGET_FILE:${program}> ${page})
  list(APPEND pages ${page})
  install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME ${program})
endforeach()
add_custom_target(installables ALL DEPENDS ${licences}/sandtable.txt ${pages})

install(DIRECTORY ${licences} DESTINATION share/sandtable)
install(FILES ${pages} DESTINATION share/man/man1)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/sandtable)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/sandtable RENAME copyright)
install(DIRECTORY desktop/ DESTINATION share/applications FILES_MATCHING PATTERN *.desktop)
install(FILES desktop/sandtable.xml DESTINATION share/mime/packages)
install(DIRECTORY icons/ DESTINATION share/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME sandtable)
string(REPLACE - + CPACK_PACKAGE_VERSION ${SANDTABLE_VERSION})
set(CPACK_PACKAGE_FILE_NAME sandtable-${SANDTABLE_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Sandtable project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "studio for making real-time strategy games")
set(CPACK_PACKAGE_DESCRIPTION "An editor for maps, missions, rules and cutscenes, a player for the games made
with it, and a command line that builds and tests them with no display.")
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/portable.cmake)
set(CPACK_SANDTABLE_BUNDLE ${CMAKE_CURRENT_BINARY_DIR}/bundle)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while running, which the linker does not see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-noto-core, libgl1-mesa-dri, librsvg2-common")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, git")
include(CPack)
