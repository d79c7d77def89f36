# The benchmarks in C are built with the tests, so that they stay current.
foreach(name cache game)
  add_executable(bench_${name} ${CMAKE_CURRENT_LIST_DIR}/${name}.c)
  target_link_libraries(bench_${name} PRIVATE ridgewarp m)
endforeach()
if(RIDGEWARP_VULKAN)
  add_executable(bench_gpu ${CMAKE_CURRENT_LIST_DIR}/gpu.c)
  target_link_libraries(bench_gpu PRIVATE vulkan_support)
endif()
