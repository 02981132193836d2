# These see only the public headers, and build on the stage of the engine's tests.
carom_add_c_tests(LINK engine_test_support)
target_compile_definitions(test_billiards_sample_snapshot PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
