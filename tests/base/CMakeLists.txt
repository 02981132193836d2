carom_add_c_tests(INCLUDE ${PROJECT_SOURCE_DIR}/src)
