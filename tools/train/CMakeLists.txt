add_executable(selfplay selfplay.c)
target_link_libraries(selfplay PRIVATE engine)
