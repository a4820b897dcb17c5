sandtable_library(sim)

# xxHash is used as a header, so a cross build needs only that one file from the host.
find_file(XXHASH_HEADER xxhash.h REQUIRED NO_CMAKE_FIND_ROOT_PATH)
configure_file(${XXHASH_HEADER} xxhash/xxhash.h COPYONLY)
target_include_directories(sim SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
target_compile_options(sim PRIVATE $<$<CONFIG:Release>:-O3>)
