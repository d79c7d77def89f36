# The Python package is the install component `python`: its source, the libraries, and the headers
# from which it reads their interface. A plain install leaves it out.
add_library(ridgewarp_python MODULE pace.c)
target_include_directories(ridgewarp_python PRIVATE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(ridgewarp_python PROPERTIES OUTPUT_NAME pace)
add_dependencies(ridgewarp_python ridgewarp_files)

set(component COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ridgewarp DESTINATION . ${component} PATTERN __pycache__ EXCLUDE)
set(headers ridgewarp.h ridgewarp_game.h ridgewarp_files.h)
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/include/)
install(FILES ${headers} pace.h $<TARGET_FILE:ridgewarp_python>
  DESTINATION ridgewarp/native ${component})
# A wheel holds no links, so each library goes in once, under the name by which it is needed.
foreach(library ridgewarp ridgewarp_files)
  install(FILES $<TARGET_FILE:${library}> RENAME $<TARGET_SONAME_FILE_NAME:${library}>
    DESTINATION ridgewarp/native ${component})
endforeach()
foreach(package libxxhash-dev libvulkan-volk-dev x11-common)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL RENAME ${package}
    DESTINATION ridgewarp/native/licenses ${component})
endforeach()

if(RIDGEWARP_TESTS)
  set(staged ${CMAKE_CURRENT_BINARY_DIR}/staged)
  add_test(NAME python_install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR}
    --component python --prefix ${staged})
  add_test(NAME python_package COMMAND ${RIDGEWARP_PYTHON} -B -m unittest test_package
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set(environment PYTHONPATH=${staged} RIDGEWARP_BUILD=${PROJECT_BINARY_DIR})
  if(RIDGEWARP_SANITIZE MATCHES address)
    # The sanitizer must be loaded first, and what Python leaves behind would be taken for leaks.
    execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libasan.so
      OUTPUT_VARIABLE sanitizer OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND environment LD_PRELOAD=${sanitizer} ASAN_OPTIONS=detect_leaks=0)
  endif()
  set_tests_properties(python_install PROPERTIES FIXTURES_SETUP python)
  set_tests_properties(python_package PROPERTIES FIXTURES_REQUIRED python
    ENVIRONMENT "${environment}")
endif()
