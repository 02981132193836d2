carom_add_c_tests(LINK viewer_test_support carom-viewer carom-soak)
target_compile_definitions(test_pinball_sample_snapshot PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
carom_add_python_tests()
