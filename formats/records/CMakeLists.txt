pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
sandtable_library(formats_records PUBLIC formats_base PRIVATE PkgConfig::XXHASH)
# These only fill tables, once, and take five times as long to compile when optimised.
file(GLOB descriptions describe_*.cpp)
set_source_files_properties(${descriptions} PROPERTIES COMPILE_OPTIONS -O1)
