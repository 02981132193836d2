if(TARGET carom_python)
    carom_add_python_tests(ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python CC=${CMAKE_C_COMPILER})
endif()
