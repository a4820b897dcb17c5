find_package(nlohmann_json REQUIRED)
sandtable_library(runtime_match
  PUBLIC formats_base
  PRIVATE formats_image formats_link formats_records formats_replay nlohmann_json::nlohmann_json TBB::tbb Threads::Threads)
