carom_add_c_tests(LINK carom_match INCLUDE ${PROJECT_SOURCE_DIR})
carom_add_python_tests()
