# find_package(carom) gives carom::carom (static) and carom::carom_shared, which need nothing else.
# find_package(carom COMPONENTS scene) adds carom::scene and carom::scene_shared, which need jansson and libcsv.
# The component match adds carom::match and carom::match_shared, and pinball likewise.

include(CMakeFindDependencyMacro)
include(${CMAKE_CURRENT_LIST_DIR}/carom-targets.cmake)

if("scene" IN_LIST carom_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/carom-scene-targets.cmake)
    find_dependency(PkgConfig)
    pkg_check_modules(jansson QUIET IMPORTED_TARGET jansson)
    if(jansson_FOUND)
        include(${CMAKE_CURRENT_LIST_DIR}/carom-scene-targets.cmake)
        set(carom_scene_FOUND TRUE)
    endif()
endif()

foreach(carom_component match pinball)
    set(carom_targets ${CMAKE_CURRENT_LIST_DIR}/carom-${carom_component}-targets.cmake)
    if(carom_component IN_LIST carom_FIND_COMPONENTS AND EXISTS ${carom_targets})
        include(${carom_targets})
        set(carom_${carom_component}_FOUND TRUE)
    endif()
endforeach()

foreach(carom_component IN LISTS carom_FIND_COMPONENTS)
    if(carom_FIND_REQUIRED_${carom_component} AND NOT carom_${carom_component}_FOUND)
        set(carom_FOUND FALSE)
        set(carom_NOT_FOUND_MESSAGE "the component ${carom_component} is not installed, or lacks a library that it needs")
    endif()
endforeach()
