# The rules of the games and their computer players, which need only the core's public API. Those of the two-player cue
# games are the public library carom-match, and pinball is carom-pinball. carom-games has all but the first, for the apps.

file(GLOB match_sources CONFIGURE_DEPENDS match/*.c player/*.c batch/*.c)
carom_add_library(match SOURCES ${match_sources})
target_include_directories(carom_match_objects PRIVATE ${PROJECT_SOURCE_DIR})

include(pinball/library.cmake)
carom_add_library(pinball SOURCES ${pinball_sources})
target_include_directories(carom_pinball_objects PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(carom_pinball_objects PRIVATE ${pinball_renamings})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${match_sources})
add_library(carom-games STATIC ${sources})
carom_configure(carom-games)
target_include_directories(carom-games PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(carom-games PUBLIC carom_match carom_scene carom)
set_target_properties(carom-games PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
