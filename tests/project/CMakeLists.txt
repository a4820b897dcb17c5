sandtable_test(project_tests test_authoring formats_image formats_replay formats_sound project_art project_compile
  project_store project_validate runtime_match)
target_precompile_headers(project_tests PRIVATE <gmock/gmock.h>)
