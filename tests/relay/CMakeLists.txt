add_executable(relay relay.cpp)
target_link_libraries(relay PRIVATE fmt::fmt)
