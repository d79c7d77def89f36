add_executable(bench_game ../bench/game.c)
target_link_libraries(bench_game PRIVATE ridgewarp m)
