sandtable_test(gui_tests studio_tools project_art project_text)
target_precompile_headers(gui_tests PRIVATE <gmock/gmock.h> <filesystem> <fmt/core.h>)
add_dependencies(gui_tests drag_source installables)
