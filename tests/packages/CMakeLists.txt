# These take what `make package` has built.
if(CAROM_TEST_PORTS)
    carom_add_python_tests()
endif()
