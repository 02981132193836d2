# These see the core's private headers.
carom_add_c_tests(LINK engine_test_support INCLUDE ${PROJECT_SOURCE_DIR}/src)
get_target_property(core_definitions carom_objects COMPILE_DEFINITIONS)
list(FILTER core_definitions INCLUDE REGEX CAROM_HAVE_AVX)
target_compile_definitions(test_core_volleys PRIVATE ${core_definitions})
