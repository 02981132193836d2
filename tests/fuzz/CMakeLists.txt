# A program for each reader, and one for sequences of calls. `make fuzz` links them with libFuzzer; elsewhere they run
# fixed inputs as a test.

function(carom_add_fuzzer name stand_in)
    carom_add_program(fuzz_${name} SOURCES fuzz_${name}.c harness.c ${ARGN} LINK carom_scene)
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    if(CAROM_SANITIZE MATCHES fuzzer-no-link)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE ${stand_in})
    endif()
endfunction()

set(scene_inputs ../scene/samples/*.json ../release/samples/levels-1.json ../release/samples/rules-1.json inputs/*.json)
set(table_inputs inputs/*.csv)
set(snapshot_inputs ../engine/samples/*.carom ../release/samples/levels-1.carom inputs/*.carom)

# Snapshots of a table and a playfield in play.
foreach(game billiards pinball)
    add_test(NAME fuzz/seed_${game} COMMAND carom_cli run ${PROJECT_SOURCE_DIR}/tests/scene/samples/${game}-1.json
        --time 0.4 --out ${game}.carom)
    set_tests_properties(fuzz/seed_${game} PROPERTIES FIXTURES_SETUP snapshot_seeds)
    list(APPEND snapshot_seeds ${game}.carom)
endforeach()

foreach(reader scene table snapshot)
    carom_add_fuzzer(${reader} replay.c)
    file(GLOB inputs CONFIGURE_DEPENDS ${${reader}_inputs})
    add_test(NAME fuzz/${reader} COMMAND fuzz_${reader} ${inputs} ${${reader}_seeds})
    set_tests_properties(fuzz/${reader} PROPERTIES TIMEOUT 300 FIXTURES_REQUIRED ${reader}_seeds)
endforeach()

if(CAROM_SANITIZE MATCHES fuzzer-no-link)
    target_sources(fuzz_scene PRIVATE mutate_scene.c)
endif()

carom_add_fuzzer(calls random_inputs.c dice.c edits.c readings.c)
add_test(NAME fuzz/calls COMMAND fuzz_calls 100)
set_tests_properties(fuzz/calls PROPERTIES TIMEOUT 300)

# Faults that need a long history to show. A change to the dice or the edits calls for new seeds.
add_test(NAME fuzz/hits_in_cells_far_wider_than_the_balls COMMAND fuzz_calls 1 505799)
add_test(NAME fuzz/gravity_of_minus_zero COMMAND fuzz_calls 1 506310)
add_test(NAME fuzz/sensor_longer_than_the_period COMMAND fuzz_calls 1 600245)
add_test(NAME fuzz/part_that_starts_to_move_near_a_rolling_ball COMMAND fuzz_calls 1 1003977)
add_test(NAME fuzz/flipper_knocked_past_the_largest_spin COMMAND fuzz_calls 1 2000588)
add_test(NAME fuzz/ball_pulled_out_of_its_box COMMAND fuzz_calls 1 103268)
add_test(NAME fuzz/drag_too_strong_for_the_clock COMMAND fuzz_calls 1 6672)
add_test(NAME fuzz/tick_taken_again_by_a_growing_ball COMMAND fuzz_calls 1 6578)
add_test(NAME fuzz/pocket_that_runs_out_of_memory COMMAND fuzz_calls 1 175)
add_test(NAME fuzz/ball_put_on_two_sensors COMMAND fuzz_calls 1 7689)
add_test(NAME fuzz/ball_between_two_images_of_a_turning_sensor COMMAND fuzz_calls 1 11257)
add_test(NAME fuzz/rod_to_an_anchor_out_of_all_reach COMMAND fuzz_calls 1 4900)
add_test(NAME fuzz/tether_that_ends_levels_and_runs_out_of_memory COMMAND fuzz_calls 1 10000)
add_test(NAME fuzz/tether_that_takes_a_length_past_the_limit COMMAND fuzz_calls 1 15609)
add_test(NAME fuzz/spawn_with_a_height_where_nothing_jumps COMMAND fuzz_calls 1 13858)
