add_library(protocol STATIC
  args.c
  args_check.c
  buffer.c
  command.c
  error.c
  framing.c
  memory.c
  ops.c
  reply.c
  result.c
  server_ops.c
  text.c
  work.c
  gomoku/ai_turn.c
  gomoku/diagram.c
  gomoku/game_ops.c
  gomoku/points.c
  gomoku/position.c
  gomoku/position_ops.c
  gomoku/search.c
  gomoku/settings.c
  gomoku/solve_op.c
  words/game.c
  words/gomoku.c
  words/parse.c
  words/phrases.c
  words/server.c
  words/values.c)
target_link_libraries(protocol PUBLIC engine PkgConfig::JANSSON)
target_compile_definitions(protocol PUBLIC QUEENSTONE_VERSION="${PROJECT_VERSION}")
optimize_across_files(protocol)

add_subdirectory(queens)
add_subdirectory(gomocup)
add_subdirectory(records)
