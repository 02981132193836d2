# These see only the public headers, and build on the fixture of the API's tests.
carom_add_c_tests()
target_sources(engine_test_support PRIVATE ../api/fixture.c)
target_compile_definitions(test_engine_sample_snapshot PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
