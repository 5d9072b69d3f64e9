unit_test(test_classic test_support)
unit_test(test_rules test_support)
