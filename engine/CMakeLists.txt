file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(WIN32) # for the brain alone
  list(FILTER sources EXCLUDE REGEX "/engine/(queens/|gomoku/prover/|gomoku/study/review)")
endif()
add_library(engine STATIC ${sources})
target_link_libraries(engine PUBLIC Threads::Threads m)

file(GLOB weights_files gomoku/eval/*_weights.bin)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights_files})
foreach(weights ${weights_files})
  include(gomoku/eval/network_weights.cmake)
endforeach()
set_source_files_properties(gomoku/eval/network_weights.c PROPERTIES
  COMPILE_DEFINITIONS "${weights_definitions}")
