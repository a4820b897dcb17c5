find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# sandtable_test(NAME libraries...): one GoogleTest program from the current folder.
function(sandtable_test name)
  add_executable(${name})
  sandtable_sources(${name})
  target_link_libraries(${name} PRIVATE GTest::gmock_main test_support ${ARGN})
  target_compile_options(${name} PRIVATE -O0)  # Test bodies take twice as long to optimise.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

# sandtable_benchmark(NAME libraries...): one Google Benchmark program from the current folder.
function(sandtable_benchmark name)
  add_executable(${name})
  sandtable_sources(${name})
  target_link_libraries(${name} PRIVATE benchmark::benchmark_main test_support ${ARGN})
endfunction()

sandtable_add_topics()
