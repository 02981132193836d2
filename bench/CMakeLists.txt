# One program for each engine that is installed. run.py drives them.

add_custom_target(carom_benchmarks)

# carom_add_benchmark(NAME SOURCES file... [LINK library...]) makes bench/bench-NAME in the build folder.
function(carom_add_benchmark name)
    carom_add_program(bench-${name} ${ARGN})
    add_dependencies(carom_benchmarks bench-${name})
endfunction()

carom_add_benchmark(carom SOURCES runner.c engine_carom.c)
carom_add_benchmark(overlap SOURCES overlap.c)
carom_add_benchmark(spawned SOURCES spawned.c)
carom_add_benchmark(frame SOURCES frame.c LINK carom-viewer)
carom_add_benchmark(threads SOURCES threads.c LINK carom_scene)
carom_add_benchmark(growth SOURCES growth.c LINK carom_scene)
carom_add_benchmark(clone SOURCES clone.c LINK carom_scene)
carom_add_benchmark(pinball SOURCES pinball.c LINK carom-games carom_scene)
add_dependencies(carom_benchmarks carom_cli)

find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
    carom_add_benchmark(chipmunk SOURCES runner.c engine_chipmunk.c LINK ${CHIPMUNK_LIBRARY})
    target_include_directories(bench-chipmunk SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
endif()

pkg_check_modules(box2d2 QUIET IMPORTED_TARGET box2d<3)
if(box2d2_FOUND)
    enable_language(CXX)
    carom_add_benchmark(box2d2 SOURCES runner.c engine_box2d2.cpp LINK PkgConfig::box2d2)
    # The library's own b2_version says 2.4.0 in release 2.4.1.
    target_compile_definitions(bench-box2d2 PRIVATE BOX2D_RELEASE="${box2d2_VERSION}")
endif()

find_package(box2d 3.1...<4 CONFIG QUIET)
if(box2d_FOUND)
    carom_add_benchmark(box2d3 SOURCES runner.c engine_box2d3.c LINK box2d::box2d)
    target_compile_definitions(bench-box2d3 PRIVATE $<$<VERSION_LESS:${box2d_VERSION},3.2>:BOX2D_3_1>)
endif()
