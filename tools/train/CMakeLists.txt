add_library(selfplay_games STATIC games.c)
target_link_libraries(selfplay_games PUBLIC engine)

add_executable(selfplay selfplay.c)
target_link_libraries(selfplay PRIVATE selfplay_games)

# Its own copies of the files that read tuning.h take the place of the library's.
set(search ${PROJECT_SOURCE_DIR}/engine/gomoku/search)
add_executable(tune tune.c ${search}/alphabeta.c ${search}/deepening.c ${search}/picker.c)
target_compile_definitions(tune PRIVATE SETTINGS_ARE_VARIABLES)
target_link_libraries(tune PRIVATE selfplay_games match_stats)

add_executable(samples samples.c)
target_link_libraries(samples PRIVATE selfplay_games)

add_library(train_kernels MODULE kernels.c)
target_compile_options(train_kernels PRIVATE -fassociative-math -fno-signed-zeros -fno-trapping-math
                                             -ffp-contract=fast)
set_target_properties(train_kernels PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
