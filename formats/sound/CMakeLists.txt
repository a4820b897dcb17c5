pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
sandtable_library(formats_sound PUBLIC formats_base PRIVATE PkgConfig::SNDFILE)
