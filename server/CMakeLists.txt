add_library(server STATIC
  dispatch.c
  key.c
  options.c
  pool.c
  process.c
  serve.c
  stats.c
  base/histogram.c
  base/index.c
  base/list.c
  base/log.c
  base/mailbox.c
  base/secret.c
  base/secret_file.c
  games/actions.c
  games/ai.c
  games/commit.c
  games/game.c
  games/games.c
  games/listing.c
  games/members.c
  games/offers.c
  games/play.c
  games/record.c
  games/routes.c
  games/seating.c
  games/state.c
  games/timer.c
  games/view.c
  jobs/count.c
  jobs/job.c
  jobs/jobs.c
  jobs/ledger.c
  jobs/pace.c
  jobs/requests.c
  jobs/run.c
  jobs/saving.c
  net/address.c
  net/connection.c
  net/connections.c
  net/intake.c
  net/request.c
  net/tcp.c
  store/database.c
  store/folder.c
  store/schema.c
  store/store.c)
target_link_libraries(server PUBLIC protocol PkgConfig::LIBUV PkgConfig::SQLITE PkgConfig::CRYPTO
                      Threads::Threads)
add_subdirectory(cluster)
add_subdirectory(web)

add_executable(queenstone main.c)
target_link_libraries(queenstone PRIVATE server)
optimize_across_files(server queenstone)
