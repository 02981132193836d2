# The sources of carom-pinball, as `pinball_sources`. Their own functions have plain names such as start_game, which a
# program that links the static library may well have too, so `pinball_renamings` are definitions that give each a prefix.

get_filename_component(games ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
file(GLOB pinball_sources CONFIGURE_DEPENDS ${games}/pinball/*.c)
list(FILTER pinball_sources EXCLUDE REGEX "/(rulebook|saving)\\.c$")
foreach(name edit referee base/event_list base/vector base/wall_shape)
    list(APPEND pinball_sources ${games}/${name}.c)
endforeach()

set(pinball_renamings)
foreach(source IN LISTS pinball_sources)
    file(STRINGS ${source} definitions REGEX "^[a-z][a-z0-9_ *]*[ *][a-z0-9_]+\\(")
    foreach(definition IN LISTS definitions)
        string(REGEX MATCH "([a-z0-9_]+)\\(" unused "${definition}")
        set(name ${CMAKE_MATCH_1})
        if(NOT definition MATCHES "^static " AND NOT name MATCHES "^carom_")
            list(APPEND pinball_renamings ${name}=crp_${name})
        endif()
    endforeach()
endforeach()
