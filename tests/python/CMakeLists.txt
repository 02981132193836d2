if(TARGET carom_python)
    set(path ${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/build-gymnasium/packages)
    carom_add_python_tests(ENVIRONMENT PYTHONPATH=${path} CC=${CMAKE_C_COMPILER})
endif()
