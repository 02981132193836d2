# Installs the headers, the command with its manual page, the pkg-config files and the CMake package.
# Libraries install themselves.
# Every path in the installed files is relative, so the prefix may be chosen at install time and moved afterwards.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
set(pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CAROM_LIBM PREPEND -l OUTPUT_VARIABLE pc_libm)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/carom/*.h)

function(carom_install_library target)
    string(REPLACE "_" "-" name ${target})
    configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    install(EXPORT ${target}-targets NAMESPACE carom:: FILE ${name}-targets.cmake DESTINATION ${package_folder})
endfunction()

carom_install_library(carom)
if(TARGET carom_scene)
    carom_install_library(carom_scene)
    set_target_properties(carom_scene_shared PROPERTIES INSTALL_RPATH $ORIGIN)
else()
    list(FILTER headers EXCLUDE REGEX "/(scene|packing)\\.h$")
endif()
if(TARGET carom_match)
    carom_install_library(carom_match)
    set_target_properties(carom_match_shared PROPERTIES INSTALL_RPATH $ORIGIN)
else()
    list(FILTER headers EXCLUDE REGEX "/(match|player)\\.h$")
endif()
if(TARGET carom_pinball)
    carom_install_library(carom_pinball)
    set_target_properties(carom_pinball_shared PROPERTIES INSTALL_RPATH $ORIGIN)
elseif(NOT TARGET carom_scene)
    list(FILTER headers EXCLUDE REGEX "/machine\\.h$")
endif()
if(TARGET carom_cli)
    install(TARGETS carom_cli)
endif()
if(TARGET carom_cli AND NOT CMAKE_CROSSCOMPILING)
    set(manual ${PROJECT_BINARY_DIR}/carom.1)
    add_custom_command(OUTPUT ${manual} DEPENDS carom_cli cmake/manual.cmake VERBATIM COMMAND ${CMAKE_COMMAND}
        -DPROGRAM=$<TARGET_FILE:carom_cli> -DOUTPUT=${manual} -P ${PROJECT_SOURCE_DIR}/cmake/manual.cmake)
    add_custom_target(carom_manual ALL DEPENDS ${manual})
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/carom)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/carom)
# A project that asks for an earlier release is being built again, and so works with this one.
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/carom-config.cmake ${PROJECT_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_folder})
