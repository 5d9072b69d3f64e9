add_library(fuzz_support STATIC fuzz.c)
target_link_libraries(fuzz_support PUBLIC protocol)

# fuzz_target(NAME LIBRARY...) builds fuzz_NAME.c, with a test that replays corpus/NAME.
# It is linked with libFuzzer in the build that tests/fuzz/run makes, and with replay.c in others.
function(fuzz_target name)
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${ARGN})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(QUEENSTONE_SANITIZE MATCHES "fuzzer")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${corpus})
endfunction()

add_library(fuzz_replay OBJECT replay.c)
target_link_libraries(fuzz_replay PRIVATE fuzz_support)

# Only libFuzzer calls it, but every build compiles it, for the warnings and the linter.
add_library(json_mutator OBJECT json_mutator.c)
target_link_libraries(json_mutator PRIVATE fuzz_support)
if(QUEENSTONE_SANITIZE MATCHES "fuzzer")
  set(reads_json json_mutator)
endif()

# These readers end the program at a mistake, so their copies here call the target instead.
add_library(flag_readers OBJECT ${PROJECT_SOURCE_DIR}/clients/gomocup/flags.c
  ${PROJECT_SOURCE_DIR}/tools/load/settings.c ${PROJECT_SOURCE_DIR}/tools/match/options.c)
target_link_libraries(flag_readers PUBLIC protocol gomocup)
target_compile_definitions(flag_readers PRIVATE exit=fuzz_exit errx=fuzz_errx)
set_target_properties(flag_readers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

fuzz_target(cluster server ${reads_json})
fuzz_target(flags flag_readers)
fuzz_target(gomocup gomocup)
fuzz_target(json ${reads_json})
fuzz_target(match match ${reads_json})
fuzz_target(options server)
fuzz_target(origins server)
fuzz_target(position)
fuzz_target(records)
fuzz_target(secrets server)
fuzz_target(selfplay selfplay_games)
fuzz_target(stored server ${reads_json})
fuzz_target(trees)
fuzz_target(words)
