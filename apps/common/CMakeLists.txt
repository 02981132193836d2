# What the command and the viewer share.

add_library(carom-app-common STATIC output_file.c world_file.c)
carom_configure(carom-app-common)
# _GNU_SOURCE gives O_TMPFILE.
target_compile_definitions(carom-app-common PRIVATE _XOPEN_SOURCE=700 _GNU_SOURCE)
target_include_directories(carom-app-common PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(carom-app-common PUBLIC carom_scene)
