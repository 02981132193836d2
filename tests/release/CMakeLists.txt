carom_add_python_test(release/samples test_samples.py)
if(TARGET carom_python)
    carom_add_python_test(release/names test_names.py ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
