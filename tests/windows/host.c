/* Plays the other programs on a Windows machine.

       host hold FILE   holds the file open as an editor would, until standard input ends
       host export      is a game, with decimal commas, no UTF-8 manifest and the usual stack */
#include <locale.h>
#include <ridgewarp_files.h>
#include <stdio.h>
#include <string.h>

static int hold(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file || puts("held") < 0 || fflush(stdout) != 0) return 1;
    while (getchar() != EOF) continue;
    return fclose(file);
}

static int export(void) {
    if (!setlocale(LC_ALL, "German_Germany.1252")) return 1;
    const rw_setting settings[] = {
        {"target", "unreal"}, {"output", u8"地形 ü"}, {"output", "pines=pines.geojson"}};
    rw_recipe *recipe = NULL;
    rw_export *job = NULL;
    rw_error error;
    bool failed = rw_recipe_load(u8"森.ini", settings, 1, NULL, &recipe, &error) ||
                  rw_export_create(recipe, NULL, settings, 3, &job, &error) ||
                  rw_export_run(job, NULL, &error);
    if (failed) (void)fputs(error.message, stderr);
    rw_export_destroy(job);
    rw_recipe_destroy(recipe);
    return failed;
}

int main(int count, char **words) {
    return count == 3 && strcmp(words[1], "hold") == 0 ? hold(words[2]) : export();
}
