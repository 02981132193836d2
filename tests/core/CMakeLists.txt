# These see the core's private headers.
carom_add_c_tests(LINK engine_test_support INCLUDE ${PROJECT_SOURCE_DIR}/src)
