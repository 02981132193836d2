carom_add_c_tests()
