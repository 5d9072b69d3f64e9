add_executable(queenstone-load
  client.c greedy.c main.c pingers.c players.c probes.c rogues.c settings.c timings.c)
target_link_libraries(queenstone-load PRIVATE protocol PkgConfig::LIBUV)
