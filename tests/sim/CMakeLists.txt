sandtable_test(sim_test test_battles)
