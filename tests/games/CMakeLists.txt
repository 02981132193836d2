# These link neither the viewer nor the drawing, which the games must do without.
carom_add_c_tests(LINK carom-games carom_scene)
carom_add_python_tests()
