pkg_check_modules(sound REQUIRED IMPORTED_TARGET rtaudio alsa)
sandtable_library(runtime_audio PUBLIC formats_base PRIVATE PkgConfig::sound Threads::Threads)
