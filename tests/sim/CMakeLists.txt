sandtable_test(sim_test test_battles)
target_precompile_headers(sim_test PRIVATE <gmock/gmock.h>)
