# Checks the file named by `weights` against the hash in its header, and adds to
# `weights_definitions` the shape that network_weights.c compares with the engine's.

set(header_bytes 192)
file(STRINGS ${weights} header LIMIT_INPUT ${header_bytes} LIMIT_COUNT 1)
if(NOT header MATCHES "^queenstone-network (.*) sha256=([0-9a-f]+)")
  message(FATAL_ERROR "No header in ${weights}")
endif()
string(TOUPPER "${CMAKE_MATCH_1}" shape)

file(READ ${weights} body OFFSET ${header_bytes} HEX)
string(SHA256 hash "${body}")
if(NOT hash STREQUAL CMAKE_MATCH_2)
  message(FATAL_ERROR "Wrong hash in ${weights}")
endif()

file(SIZE ${weights} bytes)
math(EXPR bytes "${bytes} - ${header_bytes}")
string(REPLACE " " ";" definitions "${shape}")
# The hash is there for compiler caches, which do not see what the assembler includes.
list(APPEND definitions BYTES=${bytes} OFFSET="${header_bytes}" FILE="${weights}"
     HASH="${hash}")
get_filename_component(name ${weights} NAME_WE)
string(TOUPPER ${name} name)
list(TRANSFORM definitions PREPEND ${name}_)
list(APPEND weights_definitions ${definitions})
