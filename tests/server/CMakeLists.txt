unit_test(test_cluster server)
unit_test(test_game_record server)
unit_test(test_pool server)
set_tests_properties(test_pool PROPERTIES LABELS threaded)
