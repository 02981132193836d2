carom_add_program(same_bits NAME same_bits SOURCES driver.c worlds.c)
target_include_directories(same_bits PRIVATE ..)

# Each build is a test of its own, so that they run side by side.
set(builds this)
if(CAROM_TEST_PORTS) # of which MinGW tries GCC at -O0
    list(APPEND builds arm64 wasm windows-mingw windows-clang-cl)
elseif(NOT CAROM_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND builds gcc-O0)
endif()
foreach(build IN LISTS builds)
    carom_add_python_test(bits/${build} test_same_bits.py ENVIRONMENT CAROM_PORT=${build})
    if(build MATCHES "^windows") # they share one installation of Wine
        set_tests_properties(bits/${build} PROPERTIES RESOURCE_LOCK wine)
    endif()
endforeach()
