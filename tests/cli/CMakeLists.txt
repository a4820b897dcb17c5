sandtable_test(cli_tests test_authoring project_art)
target_precompile_headers(cli_tests PRIVATE <gmock/gmock.h>)
add_dependencies(cli_tests sandtable)
