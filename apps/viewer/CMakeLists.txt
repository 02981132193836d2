# carom-viewer is the logic of carom play, with no window. carom-window is its shell.

pkg_check_modules(glib REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.52) # which Pango needs too

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(no_window|sdl/[^/]*)\\.c$")
add_library(carom-viewer STATIC ${sources})
carom_configure(carom-viewer)
target_compile_definitions(carom-viewer PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(carom-viewer PUBLIC carom-draw carom-app-common carom_scene
    PRIVATE PkgConfig::jansson PkgConfig::glib)

option(CAROM_WINDOW "Give carom play its window, where SDL2 is installed" ON)
if(CAROM_WINDOW)
    pkg_check_modules(sdl2 IMPORTED_TARGET GLOBAL sdl2>=2.0.18)
endif()
if(TARGET PkgConfig::sdl2)
    file(GLOB sources CONFIGURE_DEPENDS sdl/*.c)
    add_library(carom-window STATIC ${sources})
    target_link_libraries(carom-window PRIVATE carom-picture PkgConfig::sdl2)
    # SDL.h would include every x86 intrinsic, which is most of the time that these files take to compile and lint.
    target_compile_definitions(carom-window PRIVATE SDL_DISABLE_IMMINTRIN_H)
else()
    add_library(carom-window STATIC no_window.c)
endif()
carom_configure(carom-window)
target_link_libraries(carom-window PUBLIC carom-viewer)
