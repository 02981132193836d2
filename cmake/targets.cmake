# How every target of the project is compiled.

# carom_configure(TARGET): the language, the warnings, the sanitizers and the arithmetic.
function(carom_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    # These come after a parent project's flags, and so undo any that would change the last bit of a result.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wno-format-nonliteral -Wundef -Wvla -Wwrite-strings
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
    if(MINGW) # whose isfinite() and signbit() have a branch for floats that draws this warning
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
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
    set_target_properties(${target}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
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
            target_link_libraries(${library} PUBLIC m)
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
