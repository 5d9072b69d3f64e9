pkg_check_modules(NATS REQUIRED IMPORTED_TARGET GLOBAL libnats>=3.4)

target_sources(server PRIVATE
  access.c
  answer.c
  assignments.c
  broker.c
  cluster.c
  message.c
  plans.c
  queues.c
  remote_search.c
  remote_shards.c
  report.c
  roster.c
  task.c
  terms.c
  urls.c
  worker.c)
target_link_libraries(server PRIVATE PkgConfig::NATS m)
