#include "view/trace.h"

#include "os/clock.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static json_t *box_json(ScreenBox box, double scale) {
    return json_pack("[ffff]", box.x * scale, box.y * scale, box.width * scale, box.height * scale);
}

static json_t *ground_json(GroundRectangle ground) {
    return json_pack("[ffff]", ground.x, ground.y, ground.width, ground.height);
}

/* A name that is not UTF-8 gives no string, and its member is left out. */
static void put_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_string(text));
}

static void put_number(json_t *object, const char *key, uint64_t number) {
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

static void put_flag(json_t *object, const char *key, bool flag) {
    json_object_set_new(object, key, json_boolean(flag));
}

static json_t *recipe_json(const rw_recipe *recipe) {
    json_t *values = json_object();
    for (size_t index = 0; rw_parameter_at(index); index++) {
        char *value = present(recipe_value_text(recipe, rw_parameter_at(index)->key));
        put_text(values, rw_parameter_at(index)->key, value);
        free(value);
    }
    return values;
}

/* Each with the keys that are set in it. */
static json_t *steps_json(const rw_recipe *recipe) {
    json_t *steps = json_object();
    for (size_t index = 0; index < rw_recipe_step_count(recipe); index++) {
        const char *step = rw_recipe_step_at(recipe, index).name;
        Phrase type = step_type(recipe, step);
        json_t *values = json_pack("{ss}", "type", type.text);
        const rw_parameter *parameter;
        for (size_t row = 0; (parameter = rw_step_parameter_at(type.text, row)); row++) {
            Phrase key = step_key(step, parameter->key);
            char *value =
                rw_recipe_is_set(recipe, key.text) ? recipe_value_text(recipe, key.text) : NULL;
            if (value) put_text(values, parameter->key, value);
            free(value);
        }
        json_object_set_new(steps, step, values);
    }
    return steps;
}

static json_t *probe_json(const ProbeResult *probe) {
    if (probe->scale == 0) return json_null();
    const rw_trace *trace = &probe->trace;
    json_t *path = json_array();
    for (uint32_t level = 0; level < trace->level_count; level++)
        json_array_append_new(path,
                              json_pack("[ff]", trace->path[level][0], trace->path[level][1]));
    return json_pack("{s[ff]sosf}", "point", probe->point.x, probe->point.y, "path", path, "height",
                     (double)trace->sample.height);
}

static void put_scene(json_t *state, const App *app) {
    const Scene *scene = &app->scene;
    put_text(state, "camera", camera_names[scene->camera]);
    put_text(state, "layer", rw_layer_describe(scene->layer)->name);
    json_object_set_new(
        state, "orbit",
        json_pack("[fff]", scene->orbit.heading, scene->orbit.pitch, scene->orbit.distance));
    const Vista *vista = &scene->vista;
    const Eye *eye = &vista->wished.eye;
    json_object_set_new(state, "eye",
                        json_pack("[fff]", eye->place.x, eye->place.y, eye->altitude));
    put_text(state, "device", app->screen.device.properties.deviceName);
    put_text(state, "made_on", scene->latest.device.name);
    put_number(state, "read_back", vista->report.bytes_read_back + vista->atlas.bytes_read_back);
    put_number(state, "eroded", workers_eroded_cells());
    json_object_set_new(state, "viewport", box_json(scene->viewport, scene->scale));
    json_object_set_new(state, "ground", ground_json(scene_ground(scene, app->document)));
    put_number(state, "asked", scene->ticket);
    json_object_set_new(state, "asked_time", json_real(app->change_time));
    put_number(state, "shown", scene->latest.result.ticket);
    put_number(state, "generated", scene->latest.generated);
    put_flag(state, "draft", !scene->latest.complete || scene->latest.rough);
    put_flag(state, "complete", scene_is_complete(scene));
}

static json_t *state_json(const App *app) {
    json_t *state = json_object(), *controls = json_object();
    put_number(state, "frames", app->frames);
    put_scene(state, app);
    bool exact = meters_certainty(&app->meters) == READINGS_EXACT;
    put_text(state, "fingerprint",
             exact ? phrase("%016" PRIx64, app->meters.readings.stats.fingerprint).text : "");
    json_object_set_new(state, "probe", probe_json(&app->meters.probe));
    json_object_set_new(state, "recipe", recipe_json(app->document->recipe));
    json_object_set_new(state, "steps", steps_json(app->document->recipe));
    put_text(state, "chosen", app->editor.chosen.text);
    put_text(state, "formula",
             app->editor.formula.problem.status == RW_OK ? ""
                                                         : app->editor.formula.problem.message);
    put_flag(state, "kept", app->editor.rescue.revision == app->own.revision);
    put_flag(state, "unsaved", app->own.unsaved);
    put_flag(state, "minimized", app->minimized);
    put_flag(state, "exporting", app->exporting.running);
    put_number(state, "tour", (uint64_t)app->tour.step);
    const Tour *tour = &app->tour;
    json_object_set_new(
        state, "square",
        json_pack("[fff]", tour->square.detj, tour->square.area, tour->study.first_fold));
    put_text(state, "notice", app->notice.text);
    put_text(state, "dialog", app->dialog.kind == DIALOG_NONE ? "" : app->dialog.message.message);
    ScreenBox box;
    const char *id;
    for (size_t index = 0; (id = gui_control_at(index, &box)); index++)
        json_object_set_new(controls, id, box_json(box, app->scene.scale));
    json_object_set_new(state, "controls", controls);
    return state;
}

void trace_append(TraceFile *trace, const App *app) {
    if (!trace->stream) return;
    json_t *state = state_json(app);
    char *line = present(json_dumps(state, JSON_COMPACT));
    uint64_t hash = XXH3_64bits(line, strlen(line));
    if (hash != trace->last_line) {
        (void)fprintf(trace->stream, "{\"time\":%.6f,%s\n", clock_seconds(), line + 1);
        (void)fflush(trace->stream);
    }
    trace->last_line = hash;
    free(line);
    json_decref(state);
}
