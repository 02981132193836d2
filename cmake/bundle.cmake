# Copies of the system's shared libraries, for a product that must run where they are not installed.

# carom_write_licence(LIBRARY FILE): the library's licence, from where Debian or Red Hat keeps it. Other systems get no
# file, which does for a copy that stays on the machine.
function(carom_write_licence library file)
    file(GLOB notices /usr/share/doc/lib${library}-dev/copyright /usr/share/licenses/${library}/*
         /usr/share/licenses/lib${library}/*)
    foreach(notice IN LISTS notices)
        file(READ ${notice} text)
        file(APPEND ${file} "${text}")
        # Debian's notice only names a common licence, of which the LGPL wants a whole copy given.
        if(text MATCHES "License: (LGPL-[0-9.]+)")
            file(READ /usr/share/common-licenses/${CMAKE_MATCH_1} text)
            file(APPEND ${file} "\n${text}")
        endif()
    endforeach()
endfunction()

# carom_bundle(TARGET FOLDER name LIBRARIES library... [HINTS folder...]): copies the libraries and their licences into
# a folder beside the target, which loads them from there.
function(carom_bundle target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FOLDER" "LIBRARIES;HINTS")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${arg_FOLDER} BUILD_WITH_INSTALL_RPATH ON)
    get_target_property(home ${target} LIBRARY_OUTPUT_DIRECTORY)
    set(folder ${home}/${arg_FOLDER})
    file(REMOVE_RECURSE ${folder})
    file(MAKE_DIRECTORY ${folder})
    foreach(library IN LISTS arg_LIBRARIES)
        find_library(CAROM_${library}_FILE ${library} HINTS ${arg_HINTS} ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES} REQUIRED)
        # The loader asks for a library by its SONAME. A static one has none, and is in the target already.
        execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${CAROM_${library}_FILE} OUTPUT_VARIABLE headers)
        if(headers MATCHES "SONAME +([^\n]+)")
            configure_file(${CAROM_${library}_FILE} ${folder}/${CMAKE_MATCH_1} COPYONLY)
        endif()
        carom_write_licence(${library} ${folder}/${library}-licence.txt)
    endforeach()
endfunction()
