# The carom command.

file(GLOB sources CONFIGURE_DEPENDS *.c)
carom_add_program(carom_cli NAME carom SOURCES ${sources} LINK carom-picture carom-window carom-app-common carom_scene)
target_compile_definitions(carom_cli PRIVATE _XOPEN_SOURCE=700)

# Without the engine there is nothing to link against.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/world)
    set_target_properties(carom_cli PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
