find_package(Fontconfig REQUIRED)
sandtable_library(formats_fonts PUBLIC formats_base PRIVATE Fontconfig::Fontconfig)
