# The Python package, laid out in BUILD/python so that PYTHONPATH can name it. setup.py puts what is built here in
# the wheel: one library with the core, the scenes, the referees and the painter, the declarations by which ctypes
# calls it, and the libraries that it needs.

set(package ${PROJECT_BINARY_DIR}/python/carom)
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/carom carom/*.py)
foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/carom/${module} ${package}/${module} SYMBOLIC)
endforeach()

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/carom/*.h native/*.h)
add_custom_command(OUTPUT ${package}/_declarations.py DEPENDS native/declare.py ${headers} VERBATIM
    COMMAND ${CAROM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/native/declare.py ${package}/_declarations.py ${headers})

add_library(carom_python MODULE native/support.c ${PROJECT_SOURCE_DIR}/apps/draw/picture/svg.c
    $<TARGET_OBJECTS:carom_objects> $<TARGET_OBJECTS:carom_scene_objects> $<TARGET_OBJECTS:carom_match_objects>
    $<TARGET_OBJECTS:carom_pinball_objects> ${package}/_declarations.py)
carom_configure(carom_python)
target_compile_definitions(carom_python PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(carom_python PRIVATE carom-draw carom_scene)
set_target_properties(carom_python PROPERTIES
    OUTPUT_NAME carom-python LIBRARY_OUTPUT_DIRECTORY ${package} C_VISIBILITY_PRESET hidden)

# The package carries these libraries, so that it needs only libc from the system. They are not linked in: libcsv is
# under the LGPL, by which a user must be able to replace it.
include(${PROJECT_SOURCE_DIR}/cmake/bundle.cmake)
carom_bundle(carom_python FOLDER bundled LIBRARIES jansson csv HINTS ${jansson_LIBRARY_DIRS})
