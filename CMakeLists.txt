cmake_minimum_required(VERSION 3.21)
project(Queenstone VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "A gomoku and N-queens server that speaks JSON Lines")

include(cmake/Compiler.cmake)

find_package(Threads REQUIRED)

# Of all the programs, only the brain runs on Windows.
if(WIN32)
  add_subdirectory(engine)
  add_subdirectory(protocol/gomocup)
  add_subdirectory(clients/gomocup)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv>=1.44)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.37)
pkg_check_modules(CRYPTO REQUIRED IMPORTED_TARGET libcrypto>=3)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

# One target a layer, so the linker refuses a call against the grain.
add_subdirectory(engine)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(clients/gomocup)
add_subdirectory(tools)

include(cmake/Packaging.cmake)

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
