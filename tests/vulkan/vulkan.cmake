# The Vulkan tests run under a layer of their own, which they also link so as to steer it.
set(vulkan_tests test_vulkan test_vulkan_adopted test_vulkan_checks test_vulkan_faults test_vulkan_amd
  test_vulkan_waves)
if(NOT RIDGEWARP_VULKAN)
  set_target_properties(${vulkan_tests} PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(${vulkan_tests} test_vulkan_tools PROPERTIES DISABLED ON)
  return()
endif()

set(card_folder ${CMAKE_CURRENT_BINARY_DIR}/card)
add_library(card_layer SHARED vulkan/card_layer.c vulkan/spoil.c)
target_link_libraries(card_layer PRIVATE Threads::Threads)
file(GENERATE OUTPUT ${card_folder}/card.json CONTENT "{
  \"file_format_version\": \"1.1.0\",
  \"layer\": {\"name\": \"VK_LAYER_RIDGEWARP_card\", \"type\": \"GLOBAL\",
    \"library_path\": \"$<TARGET_FILE:card_layer>\", \"api_version\": \"1.3.0\",
    \"device_extensions\": [{\"name\": \"VK_KHR_portability_subset\", \"spec_version\": \"1\"}],
    \"implementation_version\": \"1\", \"description\": \"An imitation of a discrete card\"}
}")

add_library(vulkan_support STATIC vulkan/game.c vulkan/pattern.c vulkan/stack.c)
target_compile_definitions(vulkan_support PRIVATE CARD_FOLDER="${card_folder}")
target_link_libraries(vulkan_support PUBLIC card_layer test_support)
foreach(name ${vulkan_tests})
  target_link_libraries(${name} PRIVATE vulkan_support)
endforeach()
target_link_options(test_vulkan PRIVATE LINKER:--wrap=commands_barrier)
target_link_options(test_vulkan_checks PRIVATE LINKER:--wrap=pipeline_for,--wrap=kernel_check_at)

add_library(driver_leaks OBJECT vulkan/driver_leaks.c)
if(RIDGEWARP_SANITIZE MATCHES address)
  list(TRANSFORM c_tests REPLACE ".*/(.*)[.]c" "\\1" OUTPUT_VARIABLE test_targets)
  foreach(name ${test_targets} ridgewarp_program ridgewarp-view)
    if(TARGET ${name})
      target_sources(${name} PRIVATE $<TARGET_OBJECTS:driver_leaks>)
    endif()
  endforeach()
endif()
