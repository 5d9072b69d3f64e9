unit_test(test_glicko server)
unit_test(test_pairing server)
unit_test(test_trail server test_support)

# For tests/e2e/club/test_swiss_pairing.py, which checks what it prints.
add_executable(swiss_trials swiss_trials.c)
target_link_libraries(swiss_trials PRIVATE server)
set_target_properties(swiss_trials PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
