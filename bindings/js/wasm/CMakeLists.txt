# The core, the scene loader, the referees and pinball as WebAssembly. This is a project of its own, which ../tools/compile.ts
# configures.

cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(CAROM_WERROR "Treat warnings as errors" OFF)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
include(${root}/cmake/targets.cmake)
include(${root}/cmake/builtin_scenes.cmake)
include(whole_program.cmake)
add_compile_options(-Oz -flto -msimd128 -msign-ext -mnontrapping-fptoint)
# There is one thread, and with bulk memory Clang 14 would take thread-local storage for a sign of more.
add_compile_definitions(_Thread_local=)

file(GLOB core_sources CONFIGURE_DEPENDS ${root}/src/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "_avx(2|512)\\.c$|/src/scene/[^/]*$")
add_library(core OBJECT ${core_sources})

# The host decodes text and parses JSON, and there are no files to read tables from or to write logs to.
file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS ${root}/src/scene/*.c)
list(FILTER scene_sources EXCLUDE REGEX "/src/scene/(common/encoding\\.c$|json/json_(jansson|outline)\\.c$|table/|log/)")
add_library(scene OBJECT ${scene_sources} encoding_host.c json_host.c no_files.c
    ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c)

# The referees and the computer player, with the few functions of the core that its own module leaves out.
file(GLOB match_sources CONFIGURE_DEPENDS ${root}/games/match/*.c ${root}/games/player/*.c)
add_library(match OBJECT ${match_sources} ${root}/src/billiards/tally.c left_out.c)
target_include_directories(match PRIVATE ${root})

include(${root}/games/pinball/library.cmake)
add_library(pinball OBJECT ${pinball_sources} left_out.c)
target_include_directories(pinball PRIVATE ${root})

foreach(library core scene match pinball)
    carom_configure(${library})
    target_include_directories(${library} PUBLIC ${root}/include ${PROJECT_SOURCE_DIR} PRIVATE ${root}/src)
endforeach()

# What runs for each event, contact or field of a snapshot is compiled for speed, and the rest for a small download.
# wasm-opt comes last.
set(hot_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX
    "(_portable|_wasm|/src/(index/calendar|resting/(bodies|paths)|snapshot/stream))\\.c$")
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -Os)
set_source_files_properties(${root}/src/fast/straight_wasm.c PROPERTIES COMPILE_DEFINITIONS CAROM_FOR_SPEED)

# These take the place of functions of the C library.
add_library(basics OBJECT copy.c sort.c)
add_library(allocator OBJECT allocator.c)
foreach(library basics allocator)
    carom_configure(${library})
    target_compile_options(${library} PRIVATE -Os -fno-lto -fno-builtin -mbulk-memory)
endforeach()

# carom_add_module(NAME LINK library... [SOURCES file...] [EXPORTS function...] OPTIONS linker_option...): NAME.wasm.
# The sources are compiled as the target NAME_own.
function(carom_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;SOURCES;EXPORTS;OPTIONS")
    add_library(${name}_own OBJECT ${PROJECT_SOURCE_DIR}/text_host.c ${arg_SOURCES})
    carom_configure(${name}_own)
    target_link_libraries(${name}_own PRIVATE ${arg_LINK})
    add_executable(${name} $<TARGET_OBJECTS:basics>)
    if(core IN_LIST arg_LINK)
        target_link_libraries(${name} PRIVATE allocator)
    endif()
    set_target_properties(${name} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    carom_link_whole(${name} EXPORTS ${arg_EXPORTS} LIBRARIES ${arg_LINK} ${name}_own)
    list(TRANSFORM arg_EXPORTS PREPEND --export=)
    string(JOIN , options ${arg_OPTIONS} ${arg_EXPORTS} --strip-debug)
    target_link_options(${name} PRIVATE -flto -mexec-model=reactor -Wl,${options})
endfunction()

foreach(library core scene match pinball)
    set(file ${PROJECT_SOURCE_DIR}/../src/generated/${library}_exports.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(STRINGS ${file} ${library}_exports)
endforeach()

# As natively, the other libraries are apart from the core, and a page fetches only those that it uses. They
# import the core's functions and memory, whose lowest bytes are left free for their stacks and data. One that outgrows
# its room does not link.
set(scene_end 393216)
set(match_end 524288)
set(pinball_end 655360)
set(own_memory -z stack-size=1048576 --max-memory=4294901760)
carom_add_module(carom LINK core EXPORTS ${core_exports} malloc realloc free
    OPTIONS ${own_memory} --global-base=${pinball_end})
carom_add_module(carom-scene LINK scene SOURCES engine_heap.c EXPORTS ${scene_exports}
    OPTIONS --import-memory --import-undefined --initial-memory=${scene_end} --stack-first -z stack-size=262144)
carom_add_module(carom-match LINK match SOURCES engine_heap.c EXPORTS ${match_exports}
    OPTIONS --import-memory --import-undefined --global-base=${scene_end} --initial-memory=${match_end}
        -z stack-size=98304)
carom_add_module(carom-pinball LINK pinball SOURCES engine_heap.c EXPORTS ${pinball_exports}
    OPTIONS --import-memory --import-undefined --global-base=${match_end} --initial-memory=${pinball_end}
        -z stack-size=98304)

add_subdirectory(${root}/apps/web/wasm web EXCLUDE_FROM_ALL)
