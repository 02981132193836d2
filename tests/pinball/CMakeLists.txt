carom_add_c_tests(LINK viewer_test_support carom-viewer)
