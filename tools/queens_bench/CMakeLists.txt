add_executable(queens-count count.c plain.c)
target_link_libraries(queens-count PRIVATE engine)
