add_executable(prover-bench main.c)
target_link_libraries(prover-bench PRIVATE protocol)
