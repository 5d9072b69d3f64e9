add_executable(balanced-book book.c)
target_link_libraries(balanced-book PRIVATE engine)

add_executable(opening-match match.c)
target_link_libraries(opening-match PRIVATE engine)
