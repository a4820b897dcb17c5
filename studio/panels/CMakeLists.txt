pkg_check_modules(gtk REQUIRED IMPORTED_TARGET GLOBAL gtk+-3.0)
sandtable_library(studio_panels PUBLIC studio_tools runtime_view wx PkgConfig::gtk)
target_precompile_headers(studio_panels PUBLIC kit/wx.hpp)
# Windows spend their time in the toolkit, and optimising harder only slows the build.
target_compile_options(studio_panels PUBLIC -O1)
