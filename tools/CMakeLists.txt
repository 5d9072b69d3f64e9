add_subdirectory(train)
add_subdirectory(match)
add_subdirectory(queens_bench)
add_subdirectory(prover_bench)
