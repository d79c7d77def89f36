target_link_libraries(test_recipe_save PRIVATE ridgewarp_io test_support)
target_link_libraries(test_ramp_read PRIVATE ridgewarp_io)
target_link_libraries(test_parser_mutations PRIVATE ridgewarp_io)
target_sources(test_parser_mutations PRIVATE fuzz/parsers.c)
target_compile_definitions(test_parameter_reference PRIVATE
  PAGE_PATH="${PROJECT_SOURCE_DIR}/docs/parameters.md")

# Turkish has a decimal comma, and `I` is not the capital of `i`.
set(locale_folder ${CMAKE_CURRENT_BINARY_DIR}/locales)
add_custom_command(OUTPUT ${locale_folder}/tr_TR.UTF-8/LC_NUMERIC
  COMMAND ${CMAKE_COMMAND} -E make_directory ${locale_folder}
  COMMAND localedef -i tr_TR -f UTF-8 ${locale_folder}/tr_TR.UTF-8 VERBATIM)
add_custom_target(test_locale DEPENDS ${locale_folder}/tr_TR.UTF-8/LC_NUMERIC)
foreach(name test_recipe_text test_ramp_read)
  add_dependencies(${name} test_locale)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT LOCPATH=${locale_folder})
endforeach()
target_compile_definitions(test_recipe_identity PRIVATE
  STORED_PRESETS="${PROJECT_SOURCE_DIR}/tests/vectors/version-1/presets")
target_compile_definitions(test_stored_defaults PRIVATE
  DEFAULTS_PATH="${PROJECT_SOURCE_DIR}/tests/data/version-2-defaults.txt")
