# Language level, warnings and sanitizers, shared by every target.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(QUEENSTONE_WERROR "Treat warnings as errors" OFF)
set(QUEENSTONE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)

if(QUEENSTONE_WERROR)
  add_compile_options(-Werror)
endif()

if(QUEENSTONE_SANITIZE)
  add_compile_options(-fsanitize=${QUEENSTONE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${QUEENSTONE_SANITIZE})
endif()

# A request runs through many small files, so it pays to inline across them. GCC alone can link
# such a library into a program that is not itself built this way.
function(optimize_across_files)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT QUEENSTONE_SANITIZE)
    set_target_properties(${ARGN} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
  endif()
endfunction()
