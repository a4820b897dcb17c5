# cmake -D OUTPUT=FILE -P embed.cmake: writes each shader here as a C++ {name, source} pair.
file(GLOB shaders RELATIVE ${CMAKE_CURRENT_LIST_DIR}
  ${CMAKE_CURRENT_LIST_DIR}/*.glsl ${CMAKE_CURRENT_LIST_DIR}/*.vert ${CMAKE_CURRENT_LIST_DIR}/*.frag)
file(WRITE ${OUTPUT} "")
foreach(name IN LISTS shaders)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} source)
  file(APPEND ${OUTPUT} "{\"${name}\", R\"glsl(${source})glsl\"},\n")
endforeach()
