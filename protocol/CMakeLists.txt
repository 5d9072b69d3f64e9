add_library(protocol STATIC
  args.c
  args_check.c
  buffer.c
  error.c
  memory.c
  result.c
  text.c
  work.c)
target_link_libraries(protocol PUBLIC engine PkgConfig::JANSSON)

add_subdirectory(queens)
add_subdirectory(gomocup)
