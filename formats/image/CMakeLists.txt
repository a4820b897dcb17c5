find_package(PNG REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
sandtable_library(formats_image PUBLIC formats_base PRIVATE PNG::PNG ${STB_LIBRARY})
