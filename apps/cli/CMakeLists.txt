# The carom command. The tests link carom-soak, which is the playing part of `carom check`.

set(soak_sources ${CMAKE_CURRENT_SOURCE_DIR}/check/levels.c ${CMAKE_CURRENT_SOURCE_DIR}/check/soak.c
    ${CMAKE_CURRENT_SOURCE_DIR}/check/traffic.c)
add_library(carom-soak STATIC ${soak_sources})
carom_configure(carom-soak)
target_include_directories(carom-soak PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(carom-soak PUBLIC carom-games)

file(GLOB sources CONFIGURE_DEPENDS *.c check/*.c)
list(REMOVE_ITEM sources ${soak_sources})
carom_add_program(carom_cli NAME carom SOURCES ${sources}
    LINK carom-soak carom-picture carom-window carom-app-common carom_scene PkgConfig::jansson)
target_compile_definitions(carom_cli PRIVATE _XOPEN_SOURCE=700)
