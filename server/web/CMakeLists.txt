pkg_check_modules(WEBSOCKETS REQUIRED IMPORTED_TARGET GLOBAL libwebsockets>=4.1)

set(page ${PROJECT_SOURCE_DIR}/clients/web/page)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${page}
     ${page}/*.html ${page}/*.css ${page}/*.js ${page}/*.svg)
list(TRANSFORM files PREPEND ${page}/ OUTPUT_VARIABLE paths)
add_custom_command(
  OUTPUT assets.c
  COMMAND ${CMAKE_COMMAND} -DPAGE=${page} "-DFILES=${files}" -DOUTPUT=assets.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${paths}
  COMMENT "Embedding the page"
  VERBATIM)
add_library(page STATIC ${CMAKE_CURRENT_BINARY_DIR}/assets.c)

target_link_libraries(server PRIVATE page PkgConfig::WEBSOCKETS)
