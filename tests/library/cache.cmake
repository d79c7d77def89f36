add_executable(bench_cache ../bench/cache.c)
target_link_libraries(bench_cache PRIVATE ridgewarp m)
