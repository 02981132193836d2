carom_add_python_tests()

carom_add_c_tests(INCLUDE ${PROJECT_SOURCE_DIR}/apps)
target_sources(test_cli_output_copy PRIVATE ${PROJECT_SOURCE_DIR}/apps/common/output_file.c)
target_compile_definitions(test_cli_output_copy PRIVATE _XOPEN_SOURCE=700)
