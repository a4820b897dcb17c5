find_package(cereal REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
sandtable_library(formats_archive PUBLIC formats_records
  PRIVATE cereal::cereal PkgConfig::ZSTD TBB::tbb)
