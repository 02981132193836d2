# The core and the scene loader as WebAssembly. This is a project of its own, which ../tools/compile.ts configures.

cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(CAROM_WERROR "Treat warnings as errors" OFF)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../../.. ABSOLUTE)
include(${root}/cmake/targets.cmake)
include(${root}/cmake/builtin_scenes.cmake)
add_compile_options(-Oz -flto -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint)
# There is one thread, and with bulk memory Clang 14 would take thread-local storage for a sign of more.
add_compile_definitions(_Thread_local=)

# The host parses JSON, and there are no files to read tables from or to write logs to.
file(GLOB sources CONFIGURE_DEPENDS ${root}/src/*/*.c *.c)
list(FILTER sources EXCLUDE REGEX "_avx2\\.c$|/src/scene/(json_jansson|write_events|write_shots|write_trace)\\.c$")
list(FILTER sources EXCLUDE REGEX "/src/scene/(ball_table|shot_table|sheet|sheet_header|rows|cell_number)\\.c$")
add_library(engine OBJECT ${sources} ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c)
carom_configure(engine)
target_include_directories(engine PUBLIC ${root}/include ${PROJECT_SOURCE_DIR} PRIVATE ${root}/src)

# The event loop and the solver are compiled for speed, and the rest for a small download. wasm-opt comes last.
set(hot_sources ${sources})
list(FILTER hot_sources INCLUDE REGEX "_portable\\.c$")
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS -Os)

# carom_add_module(NAME [SOURCES file...] [EXPORTS function...]): NAME.wasm, which holds the engine.
function(carom_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;EXPORTS")
    add_executable(${name} ${arg_SOURCES})
    carom_configure(${name})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE engine)
    list(APPEND arg_EXPORTS malloc free carom_error_message)
    list(TRANSFORM arg_EXPORTS PREPEND LINKER:--export=)
    # With the stack first, an overflow traps instead of overwriting the data.
    target_link_options(${name} PRIVATE -flto -mexec-model=reactor ${arg_EXPORTS} LINKER:-mllvm,-disable-lsr
        LINKER:--stack-first,-z,stack-size=1048576,--max-memory=4294901760,--strip-debug)
endfunction()

set(exports_file ${PROJECT_SOURCE_DIR}/../src/generated/exports.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${exports_file})
file(STRINGS ${exports_file} exports)
carom_add_module(carom EXPORTS ${exports})

add_subdirectory(${root}/apps/web/wasm web EXCLUDE_FROM_ALL)
