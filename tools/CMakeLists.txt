add_subdirectory(train)
add_subdirectory(match)
