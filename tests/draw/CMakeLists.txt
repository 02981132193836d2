carom_add_c_tests(LINK carom-draw carom-picture carom_scene)
target_sources(test_draw_typesetter PRIVATE ${PROJECT_SOURCE_DIR}/apps/cli/leak_check.c)
carom_add_python_tests()
