# How tests are declared. CTest knows each one as FOLDER/NAME, so `ctest -R engine/` runs one folder.

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# carom_add_c_tests([LINK library...] [INCLUDE folder...]): makes each test_*.c of this folder a cmocka program, linked
# with the folder's other .c files and the static core. It runs in its build folder.
function(carom_add_c_tests)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "LINK;INCLUDE")
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB programs CONFIGURE_DEPENDS test_*.c)
    file(GLOB support CONFIGURE_DEPENDS *.c)
    list(FILTER support EXCLUDE REGEX "/test_[^/]*$")
    set(libraries ${arg_LINK} carom PkgConfig::cmocka)
    list(APPEND arg_INCLUDE ${PROJECT_SOURCE_DIR}/tests)

    if(support)
        add_library(${folder}_test_support STATIC ${support})
        carom_configure(${folder}_test_support)
        target_include_directories(${folder}_test_support PRIVATE ${arg_INCLUDE})
        target_link_libraries(${folder}_test_support PRIVATE ${libraries})
        list(PREPEND libraries ${folder}_test_support)
    endif()
    foreach(source IN LISTS programs)
        string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
        carom_add_program(test_${folder}_${name} SOURCES ${source} LINK ${libraries})
        target_include_directories(test_${folder}_${name} PRIVATE ${arg_INCLUDE})
        # A test spends its time in the libraries, so optimising its own code would cost more than it saves.
        target_compile_options(test_${folder}_${name} PRIVATE -O0)
        add_test(NAME ${folder}/${name} COMMAND test_${folder}_${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 300)
    endforeach()
endfunction()

# carom_add_python_test(NAME SCRIPT [ENVIRONMENT NAME=VALUE...]): runs a script under pytest, with the path of the
# command in $CAROM and that of the build folder in $CAROM_BUILD.
function(carom_add_python_test name script)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "ENVIRONMENT")
    get_filename_component(script ${script} ABSOLUTE)
    set(environment CAROM=${PROJECT_BINARY_DIR}/carom CAROM_BUILD=${PROJECT_BINARY_DIR} PYTHONDONTWRITEBYTECODE=1
        ${arg_ENVIRONMENT})
    add_test(NAME ${name} COMMAND ${CAROM_PYTHON} -m pytest -q -p no:cacheprovider ${script})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endfunction()

# carom_add_python_tests([ENVIRONMENT NAME=VALUE...]): does so for each test_*.py of this folder.
function(carom_add_python_tests)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
    foreach(script IN LISTS scripts)
        string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name ${script})
        carom_add_python_test(${folder}/${name} ${script} ${ARGN})
    endforeach()
endfunction()
