pkg_check_modules(NATS REQUIRED IMPORTED_TARGET GLOBAL libnats>=3.4)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/server/(main|allocator)\\.c$")
add_library(server STATIC ${sources})
target_link_libraries(server PUBLIC protocol PkgConfig::LIBUV PkgConfig::SQLITE PkgConfig::CRYPTO
                      Threads::Threads PRIVATE PkgConfig::NATS m)
add_subdirectory(web)

add_executable(queenstone main.c allocator.c)
target_link_options(queenstone PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=aligned_alloc,--wrap=realloc,--wrap=free)
target_link_libraries(queenstone PRIVATE server)
optimize_across_files(server queenstone)
