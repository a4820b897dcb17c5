find_package(Threads REQUIRED)
sandtable_library(test_battles PUBLIC sim PRIVATE Threads::Threads)
