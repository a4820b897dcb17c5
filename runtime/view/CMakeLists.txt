find_package(OpenGL REQUIRED COMPONENTS GLX)
sandtable_library(runtime_view PUBLIC runtime_hud wx PRIVATE OpenGL::GLX)
