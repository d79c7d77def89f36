/* The text forms of color ramps. */
#include "formats/ramp/parse.h"
#include "support/support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static RampStops ramp;

static void parse(const char *text, const char *name) {
    rw_error error;
    assert_ok(ramp_parse(text, name, &ramp, &error), &error);
}

/* `expected` lists the stops as VALUE=rrggbbaa, with % after a relative value. */
static void assert_stops(const char *expected) {
    char text[1024] = "";
    for (size_t index = 0, length = 0; index < ramp.count && length < sizeof text; index++) {
        const rw_ramp_stop *stop = &ramp.stops[index];
        const uint8_t *color = stop->color;
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%s%.9g%s=%02x%02x%02x%02x",
                             index ? " " : "", stop->value * (stop->relative ? 100 : 1),
                             stop->relative ? "%" : "", color[0], color[1], color[2], color[3]);
    }
    assert_string_equal(text, expected);
}

static void relief_text_as_people_save_it_reads_as_clean_text(void **state) {
    (void)state;
    static const char *const VARIANTS[] = {
        "-10.5 0 0 255\n200 255 127 0\n",
        "\xef\xbb\xbf# heights\r\n\r\n  -10.5\t0\t0\t255\t255\r\nNV 0 0 0 0\r\n2e2  255 127 0",
        "-10.5,0,0,255\r200,255,127,0\r",
        "-10.5; 0; 0; 255 ; deep sea\n+200:255:127:0 # 3 hills\n",
        "-10.5 0,0,255\n200.0 255,127,0\n",
        "\"-10.5\",\"0\",\"0\",\"255\"\n,,,\n\"200\",\"255\",\"127\",\"0\"\n",
        "\u221210.5 Blue # sea\n200 ORANGE\nnv white\n",
        "sep=;\n-10,5;0;0;255\n200;255;127;0\n",
        "-10.5,#0000FF\n200 #ff7f00ff #land\n",
        "# QGIS\nINTERPOLATION:INTERPOLATED\n-10.5,0,0,255,255,1 sea, deep\n200,255,127,0,255,2\n",
        "-10.5,0,0,255,255,-10.5\n200,255,127,0,255,200.0000\n",
    };
    for (size_t index = 0; index < COUNT_OF(VARIANTS); index++) {
        parse(VARIANTS[index], "a.txt");
        assert_stops("-10.5=0000ffff 200=ff7f00ff");
    }
}

static void percentages_alpha_and_classes_are_kept(void **state) {
    (void)state;
    parse("100% 1 2 3 4\n12.5% black\n0 red\n0 green", "a.txt");
    assert_stops("100%=01020304 12.5%=000000ff 0=ff0000ff 0=00ff00ff");
    parse("INTERPOLATION:DISCRETE\n10,1,1,1,255,<= 10\n20,2,2,2,255,10 - 20\ninf,3,3,3,255,> 20",
          "a");
    assert_stops("10=010101ff 20=020202ff 100000000=030303ff 10=020202ff 20=030303ff");
}

static void grass_rules_have_its_colors(void **state) {
    (void)state;
    parse("-5 aqua\n20% 1:2:3\n100% brown\nnv 255:255:255\ndefault 255:255:255\nend\n", "a");
    assert_stops("-5=6480ffff 20%=010203ff 100%=b44d19ff");
}

static void cpt_colors_read_in_every_notation(void **state) {
    (void)state;
    static const char *const VARIANTS[] = {
        "5 255/0/0 20 190/190/190",
        "5 255 0 0 20 190 190 190 L",
        "\xef\xbb\xbf# COLOR_MODEL = RGB\r\n 5\t#ff0000\t20\t190\tB ; label\r\nN 0\r\nB -\r\n",
        "5 0-1-1 20 gray",
        "5 Red 20 0/0/0/25.5 # cmyk",
        "5 red 20 190 190 190",
    };
    for (size_t index = 0; index < 2 * COUNT_OF(VARIANTS); index++) {
        parse(VARIANTS[index / 2], index % 2 ? "a.CPT" : "a.txt");
        assert_stops("5=ff0000ff 20=bebebeff");
    }
    parse("5 0 20 255@50", "a.cpt");
    assert_stops("5=000000ff 20=ffffff80");
}

static void cpt_ranges_and_hinges_stretch_the_table(void **state) {
    (void)state;
    parse("# RANGE = -100/300\n-1 1 0 2\n0 3 0.5 4\n0.5 4 1 5", "a.cpt");
    assert_stops("-100=010101ff 100=020202ff 100=030303ff 200=040404ff 300=050505ff");
    parse("# HARD_HINGE\n# RANGE = -100/300\n-1 1 0 2\n0 3 0.5 4\n0.5 4 1 5\nB 6\nF 7", "a.cpt");
    assert_stops("-100=010101ff 0=020202ff 0=030303ff 150=040404ff 300=050505ff "
                 "-100.0003=060606ff 300.0003=070707ff");
    assert_false(ramp.hinged);
    parse("# HARD_HINGE\n-1 1 0 2\n0 3 1 4\nB 6", "a.cpt");
    assert_stops("-100%=010101ff 0%=020202ff 0%=030303ff 100%=040404ff");
    assert_true(ramp.hinged);
    parse("0 1 0.25 2\n0.25 2 1 3\nB 6\nF 7", "a.cpt");
    assert_stops("0%=010101ff 25%=020202ff 100%=030303ff");
}

static void an_hsv_table_sweeps_through_the_hues(void **state) {
    (void)state;
    parse("# COLOR_MODEL = hsv\n0 red 240 240 1 1", "a.cpt");
    assert_int_equal(ramp.count, 241);
    assert_near(ramp.stops[120].value, 120, 1e-9);
    assert_memory_equal(ramp.stops[60].color, "\xff\xff\x00\xff", 4);
    assert_memory_equal(ramp.stops[120].color, "\x00\xff\x00\xff", 4);
    assert_memory_equal(ramp.stops[240].color, "\x00\x00\xff\xff", 4);
}

static void assert_refused(const char *text, const char *name, const char *phrase) {
    rw_error error;
    assert_int_equal(ramp_parse(text, name, &ramp, &error), RW_INVALID);
    assert_says(error.message, phrase);
}

static void a_line_that_cannot_be_read_is_named(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"0 red\r\n\r\n0,5 255 0 0", "a", "a:3: cannot read \"0,5 255 0 0\": a comma in a number"},
        {"1,000;255;0;0", "a", "comma in a number"},
        {"12,5% red", "a", "comma in a number"},
        {"\"0,5\",255,0,0", "a", "comma in a number"},
        {"0,5,255,0,0,255", "a", "decimal comma"},
        {"1 000 255 0 0 255", "a", "too many numbers"},
        {",0,0,80,255", "a", "a cell has no value"},
        {"5;;0;80;255", "a", "a cell has no value"},
        {"#REF!,0,0,80", "a", "a cell has no value"},
        {"0 256 0 0", "a", "from 0 to 255"},
        {"0 0.2 0.4 0.9", "a", "whole numbers"},
        {"0 1 2", "a", "a:1:"},
        {"0 reddish", "a", "a:1:"},
        {"nan red", "a", "begin with meters"},
        {"INTERPOLATION:EXACT\n0 red", "a", "use INTERPOLATED or DISCRETE"},
        {"# nothing\nnv red", "a", "has no colors"},
        {"0 red 5 blue\n5 red 0,5 blue", "a.cpt", "a.cpt:2:"},
        {"5 red 0 blue", "a.cpt", "must rise"},
        {"# RANGE = 5/1\n0 red 1 blue", "a.cpt", "RANGE = MIN/MAX"},
        {"# HARD_HINGE\n# RANGE = 1/9\n-1 red 1 blue", "a.cpt", "its RANGE leaves out"},
    };
    for (size_t index = 0; index < COUNT_OF(CASES); index++) {
        assert_refused(CASES[index][0], CASES[index][1], CASES[index][2]);
    }
}

static void a_ramp_may_have_4096_stops(void **state) {
    (void)state;
    char *text = allocate(RW_MAX_RAMP_STOPS + 1, 16), *end = text;
    for (int index = 0; index < RW_MAX_RAMP_STOPS; index++) end += sprintf(end, "%d red\n", index);
    parse(text, "a");
    (void)sprintf(end, "-1 red");
    assert_refused(text, "a", "a:4097: a ramp may have at most 4096 stops");
    free(text);
}

static void the_locale_changes_nothing(void **state) {
    (void)state;
    assert_non_null(setlocale(LC_ALL, "tr_TR.UTF-8"));
    rw_status status = ramp_parse("interpolation:interpolated\n0.5 WHITE", "a", &ramp, NULL);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_int_equal(status, RW_OK);
    assert_stops("0.5=ffffffff");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relief_text_as_people_save_it_reads_as_clean_text),
        cmocka_unit_test(percentages_alpha_and_classes_are_kept),
        cmocka_unit_test(grass_rules_have_its_colors),
        cmocka_unit_test(cpt_colors_read_in_every_notation),
        cmocka_unit_test(cpt_ranges_and_hinges_stretch_the_table),
        cmocka_unit_test(an_hsv_table_sweeps_through_the_hues),
        cmocka_unit_test(a_line_that_cannot_be_read_is_named),
        cmocka_unit_test(a_ramp_may_have_4096_stops),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
