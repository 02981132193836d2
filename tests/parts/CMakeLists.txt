# The pinball parts, through the public headers.
carom_add_c_tests(LINK engine_test_support)
