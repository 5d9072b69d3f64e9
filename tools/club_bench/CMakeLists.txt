add_executable(archive-fill fill.c bulk_index.c)
target_link_libraries(archive-fill PRIVATE server)
