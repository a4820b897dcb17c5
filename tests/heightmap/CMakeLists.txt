find_library(TINYEXR tinyexr REQUIRED)
sandtable_test(heightmap_tests formats_heightmap ${TINYEXR})
