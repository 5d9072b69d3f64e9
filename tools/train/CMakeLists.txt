add_executable(selfplay selfplay.c)
target_link_libraries(selfplay PRIVATE engine)

add_executable(samples samples.c)
target_link_libraries(samples PRIVATE engine)

add_library(train_kernels MODULE kernels.c)
target_compile_options(train_kernels PRIVATE -fassociative-math -fno-signed-zeros -fno-trapping-math
                                             -ffp-contract=fast)
set_target_properties(train_kernels PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
