add_library(selfplay_games STATIC games.c)
target_link_libraries(selfplay_games PUBLIC engine)

add_executable(selfplay selfplay.c)
target_link_libraries(selfplay PRIVATE selfplay_games)

add_executable(tune tune.c)
target_link_libraries(tune PRIVATE selfplay_games match_stats)

add_executable(samples samples.c)
target_link_libraries(samples PRIVATE selfplay_games)

add_library(train_kernels MODULE kernels.c rows.c)
target_compile_options(train_kernels PRIVATE -fno-math-errno -ffp-contract=fast -Wno-psabi)
target_link_libraries(train_kernels PRIVATE m)
set_target_properties(train_kernels PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
