add_executable(vectors vectors/vectors.c vectors/recipe_text.c
  ${PROJECT_SOURCE_DIR}/src/cli/brief_recipe.c)
target_include_directories(vectors PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(vectors PRIVATE ridgewarp)

# Sanitized, the reference and every instruction set would take minutes, and test_conformance runs
# them there already.
if(RIDGEWARP_SANITIZE)
  set(vector_speed --best)
endif()
file(GLOB vector_files CONFIGURE_DEPENDS vectors/version-*/*.txt)
foreach(file ${vector_files})
  string(REGEX REPLACE ".*/version-(.*)/(.*)[.]txt" "vectors_\\1_\\2" name ${file})
  add_test(NAME ${name} COMMAND vectors ${vector_speed} ${file} COMMAND_EXPAND_LISTS)
endforeach()
