pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
sandtable_library(runtime_net PUBLIC runtime_match
  PRIVATE PkgConfig::ENET PkgConfig::SODIUM Threads::Threads)
