find_package(nlohmann_json REQUIRED)
sandtable_library(runtime_front PUBLIC formats_link formats_mods formats_replay runtime_hud runtime_net
  PRIVATE formats_archive nlohmann_json::nlohmann_json)
