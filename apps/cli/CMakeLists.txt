# The carom command.

file(GLOB sources CONFIGURE_DEPENDS *.c)
carom_add_program(carom_cli NAME carom SOURCES ${sources} LINK carom-picture carom-window carom-app-common carom_scene
    PkgConfig::jansson)
target_compile_definitions(carom_cli PRIVATE _XOPEN_SOURCE=700)
