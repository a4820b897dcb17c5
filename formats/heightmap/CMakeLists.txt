find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED COMPONENTS CXX)
find_library(TINYEXR tinyexr REQUIRED)
sandtable_library(formats_heightmap PUBLIC formats_base
  PRIVATE PNG::PNG TIFF::TIFF TIFF::CXX ${TINYEXR})
