# How every target of the project is compiled.

# On Windows the mathematical functions are in the C library.
if(NOT WIN32)
    set(CAROM_LIBM m)
endif()

# carom_spell_options(RESULT option...): options as GCC spells them, in the form that this compiler takes. clang-cl
# would ignore some of them, and read -Wall as every warning that it has.
function(carom_spell_options result)
    set(options ${ARGN})
    if(CMAKE_C_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
        list(TRANSFORM options REPLACE "^-Wall$" "-W4")
        list(TRANSFORM options PREPEND "/clang:" REGEX "^-[fm]")
    endif()
    set(${result} ${options} PARENT_SCOPE)
endfunction()

# carom_configure(TARGET): the language, the warnings, the sanitizers and the arithmetic.
function(carom_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    # These come after a parent project's flags, and so undo any that would change the last bit of a result.
    carom_spell_options(arithmetic -fno-fast-math -ffp-contract=off -fno-math-errno)
    carom_spell_options(warnings
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wno-format-nonliteral -Wundef -Wvla -Wwrite-strings)
    target_compile_options(${target} PRIVATE ${arithmetic} ${warnings}
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
    if(WIN32) # whose headers would call standard functions deprecated
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    endif()
    if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC") # in whose ABI every enum is signed
        target_compile_options(${target} PRIVATE -Wno-sign-conversion)
    endif()
    if(MINGW) # whose isfinite() and signbit() have a branch for floats that draws this warning
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # Without the optimiser GCC would call MinGW's own sqrt(), which rounds twice and can differ in the last bit.
        target_compile_definitions(${target} PRIVATE sqrt=__builtin_sqrt)
        target_link_options(${target} PRIVATE -static-libgcc) # one DLL fewer to ship
    endif()
    if(CAROM_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(CAROM_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${CAROM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE CAROM_SANITIZED)
        target_link_options(${target} PUBLIC -fsanitize=${CAROM_SANITIZE})
    endif()
endfunction()

# carom_add_library(NAME SOURCES file... [LINK library...]): a public library, static and shared from one set of
# objects. For the name `scene` it makes
#   carom_scene_objects                          the objects, to give options and include folders to
#   carom_scene         (carom::scene)           libcarom-scene.a
#   carom_scene_shared  (carom::scene_shared)    libcarom-scene.so
# The core has the name `carom`, and the targets carom_objects, carom and carom_shared. The others link to it.
function(carom_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    string(REPLACE "carom_carom" "carom" target "carom_${name}")
    string(REPLACE "_" "-" file_name ${target})

    add_library(${target}_objects OBJECT ${arg_SOURCES})
    carom_configure(${target}_objects)
    set_target_properties(${target}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_compile_options(${target}_objects PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    target_compile_definitions(${target}_objects PRIVATE CAROM_BUILDING_SHARED)
    target_include_directories(${target}_objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target}_objects PRIVATE ${arg_LINK})

    add_library(${target} STATIC $<TARGET_OBJECTS:${target}_objects>)
    add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}_objects>)
    # Structs change from one release to the next, so a program must load the release that it was built against.
    set_target_properties(${target}_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(CMAKE_STATIC_LIBRARY_SUFFIX STREQUAL CMAKE_IMPORT_LIBRARY_SUFFIX)
        # With the MSVC ABI, carom.lib is the import library of carom.dll, so the static one is libcarom.lib.
        set_target_properties(${target} PROPERTIES PREFIX lib)
    endif()
    foreach(suffix "" _shared)
        set(library ${target}${suffix})
        carom_configure(${library})
        add_library(carom::${name}${suffix} ALIAS ${library})
        set_target_properties(${library} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${name}${suffix}
            ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
        target_include_directories(${library} INTERFACE
            $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        target_link_libraries(${library} PRIVATE ${arg_LINK})
        if(name STREQUAL "carom")
            target_link_libraries(${library} PUBLIC ${CAROM_LIBM})
        else()
            target_link_libraries(${library} PUBLIC carom${suffix})
        endif()
        if(CAROM_INSTALL)
            install(TARGETS ${library} EXPORT ${target}-targets)
        endif()
    endforeach()
endfunction()

# carom_add_program(TARGET [NAME file_name] SOURCES file... [LINK library...]): a program that uses the static core.
# With a NAME it is put at the top of the build folder.
function(carom_add_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME" "SOURCES;LINK")
    add_executable(${target} ${arg_SOURCES})
    carom_configure(${target})
    target_link_libraries(${target} PRIVATE ${arg_LINK} carom)
    if(arg_NAME)
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME ${arg_NAME} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    endif()
endfunction()
