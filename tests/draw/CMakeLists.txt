carom_add_c_tests(LINK carom-draw carom_scene)
carom_add_python_tests()
