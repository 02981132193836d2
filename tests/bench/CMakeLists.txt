if(CAROM_BUILD_BENCH)
    carom_add_python_tests(ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench)
endif()
