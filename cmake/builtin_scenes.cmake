# Writes builtin_scenes.c: the built-in scenes as arrays of bytes, so that they need no path once installed.

file(GLOB scene_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/../scenes/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})
list(TRANSFORM scene_files REPLACE ".*/(.*)\\.json$" "\\1" OUTPUT_VARIABLE scene_names)
list(SORT scene_names)
set(scene_rows "")
foreach(name IN LISTS scene_names)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/../scenes/${name}.json bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND scene_rows "    {\"${name}\", (const unsigned char[]){${bytes}0}},\n")
endforeach()
file(CONFIGURE OUTPUT builtin_scenes.c @ONLY CONTENT [[
#include "scene/json/builtin.h"

const builtin_scene crs_builtin_scenes[] = {
@scene_rows@    {0},
};
]])
