carom_add_c_tests(LINK carom_scene INCLUDE ${PROJECT_SOURCE_DIR}/src)
foreach(name format billiards pinball forces)
    target_compile_definitions(test_scene_${name} PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
endforeach()
carom_add_python_tests()

# A locale with a decimal comma, since few machines have one installed. Without it, one test is skipped.
find_program(CAROM_LOCALEDEF localedef)
if(CAROM_LOCALEDEF AND NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/comma)
    execute_process(COMMAND ${CAROM_LOCALEDEF} --force -i ${CMAKE_CURRENT_SOURCE_DIR}/samples/comma.locale
        ${CMAKE_CURRENT_BINARY_DIR}/comma OUTPUT_QUIET ERROR_QUIET)
endif()
set_tests_properties(scene/numbers PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
