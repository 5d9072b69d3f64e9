pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX /protocol/gomocup/)
add_library(protocol STATIC ${sources})
target_link_libraries(protocol PUBLIC engine PkgConfig::JANSSON PkgConfig::CRYPTO PkgConfig::UTF8PROC
  PkgConfig::ZLIB)
target_compile_definitions(protocol PUBLIC QUEENSTONE_VERSION="${PROJECT_VERSION}")
optimize_across_files(protocol)

# A library of its own, so that the brain needs nothing but the engine.
add_subdirectory(gomocup)
