add_library(engine STATIC common/control.c)
target_link_libraries(engine PUBLIC Threads::Threads m)

add_subdirectory(gomoku)
add_subdirectory(queens)
