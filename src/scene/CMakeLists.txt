# libcarom-scene: scenes, ball tables, traces and event logs.

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_package(Iconv REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/builtin_scenes.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
carom_add_library(scene SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/builtin_scenes.c LINK PkgConfig::jansson csv
    ${Iconv_LIBRARIES})
