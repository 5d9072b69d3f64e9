unit_test(test_gomocup gomocup test_support)
unit_test(test_framing protocol)
unit_test(test_words protocol)
