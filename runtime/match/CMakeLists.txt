find_package(nlohmann_json REQUIRED)
sandtable_library(runtime_match
  PUBLIC formats_archive formats_base formats_link formats_mods formats_replay
  PRIVATE formats_image nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
