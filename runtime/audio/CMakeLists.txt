pkg_check_modules(sound REQUIRED IMPORTED_TARGET rtaudio alsa)
sandtable_library(runtime_audio PUBLIC formats_records formats_sound PRIVATE PkgConfig::sound Threads::Threads)
