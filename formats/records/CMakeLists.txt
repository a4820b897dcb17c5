pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
sandtable_library(formats_records PUBLIC formats_base PRIVATE PkgConfig::XXHASH)
# These only fill tables, once, and take five times as long to compile when optimised.
set_source_files_properties(describe_rules.cpp describe_world.cpp PROPERTIES COMPILE_OPTIONS -O1)
