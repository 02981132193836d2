# carom-draw makes draw lists and needs no other package. carom-picture turns them into pixels and files.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(carom-draw STATIC ${sources})
carom_configure(carom-draw)
target_include_directories(carom-draw PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(carom-draw PUBLIC carom-games)
set_target_properties(carom-draw PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
if(NOT CAROM_BUILD_APPS)
    return() # the Python package draws without Cairo
endif()

pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET GLOBAL pangocairo>=1.44)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif>=0.3)
file(GLOB sources CONFIGURE_DEPENDS picture/*.c)
add_library(carom-picture STATIC ${sources})
carom_configure(carom-picture)
target_link_libraries(carom-picture PUBLIC carom-draw carom-app-common PkgConfig::cairo
    PRIVATE PkgConfig::cgif PkgConfig::pango)
