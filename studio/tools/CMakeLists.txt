find_package(nlohmann_json REQUIRED)
sandtable_library(studio_tools
  PUBLIC formats_heightmap formats_link formats_mods formats_replay project_compile project_edits project_merge
    project_store project_templates project_text project_validate runtime_cinema runtime_match runtime_render Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json)
