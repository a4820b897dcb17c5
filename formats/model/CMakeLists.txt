find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
# Draco exports an older tinygltf whose structs differ, so the real one must be linked first.
sandtable_library(formats_model PUBLIC formats_base formats_image glm::glm
  PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY}
  ${DRACO_LIBRARY})
