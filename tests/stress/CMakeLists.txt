# These see only the public headers, and build on the fixtures of the other tests.
carom_add_c_tests()
target_sources(stress_test_support PRIVATE ../api/fixture.c ../engine/geometry.c ../engine/stage.c ../parts/rig.c)
