carom_add_c_tests(LINK carom-viewer)
if(TARGET PkgConfig::sdl2)
    carom_add_python_tests()
endif()
