target_sources(engine PRIVATE classic.c notation.c position.c rules.c)

# The main engine.
target_sources(engine PRIVATE
  alphabeta.c bench.c board.c budget.c deepening.c evaluation.c fours.c levels.c pattern_values.c
  pattern_weights.c patterns.c picker.c search.c table.c threats.c)
target_sources(engine PRIVATE review.c swap2.c)
target_sources(engine PRIVATE prover.c prover_fours.c prover_moves.c prover_search.c prover_table.c)


set(weights ${CMAKE_CURRENT_SOURCE_DIR}/network_weights.bin)
target_sources(engine PRIVATE network.c network_avx2.c network_scalar.c)
set_source_files_properties(network.c TARGET_DIRECTORY engine PROPERTIES
  COMPILE_DEFINITIONS NETWORK_WEIGHTS_FILE="${weights}" OBJECT_DEPENDS ${weights})
