file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(WIN32) # for the brain alone
  list(FILTER sources EXCLUDE REGEX "/engine/(queens/|gomoku/prover/|gomoku/study/review)")
endif()
add_library(engine STATIC ${sources})
target_link_libraries(engine PUBLIC Threads::Threads m)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/gomoku/eval/network_weights.bin)
set_source_files_properties(gomoku/eval/network.c PROPERTIES
  COMPILE_DEFINITIONS NETWORK_WEIGHTS_FILE="${weights}" OBJECT_DEPENDS ${weights})
