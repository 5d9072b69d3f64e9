add_library(match_stats STATIC stats.c)
target_link_libraries(match_stats PUBLIC m)

add_library(match STATIC game.c match.c openings.c options.c process.c results.c)
target_link_libraries(match PUBLIC protocol gomocup match_stats)

add_executable(queenstone-match main.c)
target_link_libraries(queenstone-match PRIVATE match)
