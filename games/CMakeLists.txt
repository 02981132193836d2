# carom-games has the rules of the games and their computer players. It needs only the core's public API.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(carom-games STATIC ${sources})
carom_configure(carom-games)
target_include_directories(carom-games PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(carom-games PUBLIC carom)
set_target_properties(carom-games PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
