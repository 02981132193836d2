# viewer.wasm: the viewer's logic and draw list over the engine. It is a part of the project in bindings/js/wasm.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/apps/viewer/*.c ${root}/apps/draw/*.c ${root}/games/*.c *.c)
list(FILTER sources EXCLUDE REGEX "/apps/(viewer/(sdl/.*|files/.*|no_window\\.c)|draw/picture/.*)$")
carom_add_module(viewer LINK core scene SOURCES ${sources} OPTIONS ${own_memory} --stack-first
    EXPORTS malloc free carom_error_message carom_builtin_scene_text carom_free_text)
target_include_directories(viewer_own PRIVATE ${root} ${root}/apps)
target_compile_options(viewer_own PRIVATE -O2)
