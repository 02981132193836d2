# A program for each reader. `make fuzz` links them with libFuzzer; elsewhere they replay their inputs as a test.

set(scene_inputs ../scene/samples/*.json inputs/*.json)
set(table_inputs inputs/*.csv)
set(snapshot_inputs ../engine/samples/*.carom inputs/*.carom)

foreach(reader scene table snapshot)
    carom_add_program(fuzz_${reader} SOURCES fuzz_${reader}.c harness.c LINK carom_scene)
    target_include_directories(fuzz_${reader} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(CAROM_SANITIZE MATCHES fuzzer-no-link)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
        target_sources(fuzz_${reader} PRIVATE $<$<STREQUAL:${reader},scene>:${CMAKE_CURRENT_SOURCE_DIR}/mutate_scene.c>)
    else()
        target_sources(fuzz_${reader} PRIVATE replay.c)
    endif()
    file(GLOB inputs CONFIGURE_DEPENDS ${${reader}_inputs})
    add_test(NAME fuzz/${reader} COMMAND fuzz_${reader} ${inputs})
    set_tests_properties(fuzz/${reader} PROPERTIES TIMEOUT 300)
endforeach()
