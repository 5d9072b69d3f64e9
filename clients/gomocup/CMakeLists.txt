add_executable(pbrain-queenstone analysis.c brain.c display.c flags.c input.c main.c openings.c)
target_link_libraries(pbrain-queenstone PRIVATE gomocup)
target_compile_definitions(pbrain-queenstone PRIVATE QUEENSTONE_VERSION="${PROJECT_VERSION}")
