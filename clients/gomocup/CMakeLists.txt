add_executable(pbrain-queenstone brain.c flags.c input.c main.c)
target_link_libraries(pbrain-queenstone PRIVATE gomocup)
target_compile_definitions(pbrain-queenstone PRIVATE QUEENSTONE_VERSION="${PROJECT_VERSION}")
