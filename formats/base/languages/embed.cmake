# cmake -D MSGFMT=PROGRAM -D OUTPUT=FILE -P embed.cmake: compiles each LANGUAGE/NAME.po here, and
# writes it as a C++ MoFile.
file(GLOB catalogues RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*/*.po)
set(text "")
foreach(catalogue IN LISTS catalogues)
  execute_process(COMMAND ${MSGFMT} --check-format --no-hash -o ${OUTPUT}.mo
    ${CMAKE_CURRENT_LIST_DIR}/${catalogue} COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${OUTPUT}.mo bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  cmake_path(GET catalogue PARENT_PATH language)
  string(APPEND text "MoFile{\"${language}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
