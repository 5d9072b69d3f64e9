add_library(match_stats STATIC stats.c)
target_link_libraries(match_stats PUBLIC m)

add_executable(queenstone-match game.c main.c openings.c options.c process.c results.c)
target_link_libraries(queenstone-match PRIVATE protocol gomocup match_stats PkgConfig::JANSSON)
