carom_add_python_tests()
