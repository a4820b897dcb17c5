# A plain program, so that cross builds need no test library.
add_executable(golden_hashes golden_hashes.cpp)
target_link_libraries(golden_hashes PRIVATE test_battles)
foreach(threads 1 2 3 8)
  add_test(NAME GoldenHashes.Threads${threads} COMMAND golden_hashes ${threads})
endforeach()
