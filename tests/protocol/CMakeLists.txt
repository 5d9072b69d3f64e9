unit_test(test_gomocup gomocup test_support)
