# Builds the examples against an installed ridgewarp:
#   cmake -S examples/library -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(ridgewarp_examples C)

find_package(ridgewarp 0.1 REQUIRED)
foreach(name heights chunks)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE ridgewarp::ridgewarp)
endforeach()
target_link_libraries(chunks PRIVATE m)
find_package(Vulkan)
get_target_property(headers ridgewarp::ridgewarp INTERFACE_INCLUDE_DIRECTORIES)
if(Vulkan_FOUND AND EXISTS "${headers}/ridgewarp_vulkan.h")
  add_executable(vulkan vulkan.c)
  target_link_libraries(vulkan PRIVATE ridgewarp::ridgewarp Vulkan::Vulkan)
endif()
add_executable(export export.c)
target_link_libraries(export PRIVATE ridgewarp::files)
