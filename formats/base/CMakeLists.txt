sandtable_library(formats_base PUBLIC sim fmt::fmt tl::expected)
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS VERSION="${SANDTABLE_VERSION}")
