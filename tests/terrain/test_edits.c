// Terrains whose land is edited under them, against one that is made from a fresh bake.
#include "hz_sweeper.h"
#include "terrain/terrain.h"
#include "tests/support/ledger.h"
#include "tests/support/stage.h"
#include "tests/support/strokes.h"

enum { DIRECTIONS = 20, TERRAINS = 2 };

// The first terrain refines its shadows, and the second has the baked directions alone.
typedef struct site {
    hz_map *map;
    hz_land *land;
    hz_editor *editor;
    hz_terrain *terrains[TERRAINS];
    hz_light light;
} site;

static hz_sky *sky;

static int open_sky(void **state) {
    if (open_screen(state))
        return -1;
    screen_context()->hooks.thread_count = 1; // others would only spin while llvmpipe works
    sky = hz_sky_create(screen_context(), NULL);
    return sky ? 0 : -1;
}

static int close_sky(void **state) {
    hz_sky_destroy(sky);
    return close_screen(state);
}

static site open_site(hz_context *context, hz_map *map) {
    site place = {map, hz_land_of_map(map, &(hz_land_options){.hooks = context->hooks}, NULL),
                  .light = hz_light_of_sun(250, 9)};
    place.light.sky = sky;
    hz_error error;
    for (int32_t i = 0; i < TERRAINS; i++)
        assert_ok(place.terrains[i] = hz_terrain_create(context, place.land, &error), error);
    return place;
}

static void close_site(const site *place) {
    hz_editor_destroy(place->editor);
    for (int32_t i = 0; i < TERRAINS; i++)
        hz_terrain_destroy(place->terrains[i]);
    hz_land_destroy(place->land);
    hz_map_destroy(place->map);
    assert_int_equal(screen_context()->gl.GetError(), GL_NO_ERROR);
}

// True once all has settled.
static bool advance(const site *place, float elapsed_s) {
    hz_error error;
    assert_ok(!place->editor || hz_editor_update(place->editor, elapsed_s, &error), error);
    bool is_settled = true;
    for (int32_t i = 0; i < TERRAINS; i++) {
        hz_terrain_settings settings = hz_terrain_defaults();
        settings.refines = !i;
        assert_ok(
            hz_terrain_update(place->terrains[i], &place->light, &settings, elapsed_s, &error),
            error);
        is_settled &= hz_terrain_describe(place->terrains[i]).is_settled;
    }
    return is_settled;
}

static void run_a_frame(void *user) {
    assert_false(advance(user, 0.016F));
    pause_briefly();
}

static void run_until_settled(const site *place) {
    while (!advance(place, 0.016F))
        pause_briefly();
}

// One channel of a level, in words of that type.
static uint32_t *read_level(GLuint texture, GLint level, GLenum channels, GLenum type,
                            size_t *count) {
    const GladGLContext *gl = &screen_context()->gl;
    GLint size[2];
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, level, GL_TEXTURE_WIDTH, &size[0]);
    gl->GetTexLevelParameteriv(GL_TEXTURE_2D, level, GL_TEXTURE_HEIGHT, &size[1]);
    *count = (size_t)size[0] * (size_t)size[1];
    uint32_t *words = keep(*count + 1, sizeof *words);
    gl->GetTexImage(GL_TEXTURE_2D, level, channels, type, words);
    return words;
}

static void assert_same_texels(const char *what, GLuint a, GLenum a_channels, GLuint b,
                               GLenum b_channels, GLenum type) {
    size_t count = 1;
    for (GLint level = 0; count; level++) {
        const uint32_t *found = read_level(a, level, a_channels, type, &count);
        const uint32_t *expected = read_level(b, level, b_channels, type, &count);
        assert_true(level || count);
        for (size_t i = 0; i < count; i++)
            check(found[i] == expected[i], "%s: texel %zu of level %d is %#x, not %#x", what, i,
                  level, found[i], expected[i]);
    }
}

static void assert_same_sheet(const char *what, const hz_sheet *a, const hz_sheet *b) {
    assert_same_texels(what, a->texture, GL_RGBA, b->texture, GL_RGBA,
                       GL_UNSIGNED_INT_2_10_10_10_REV);
}

static void assert_same_tree(const hz_quadtree *a, const hz_quadtree *b) {
    for (int32_t level = 0; level < a->levels; level++) {
        const size_t count = (size_t)hz_divide_up(a->columns[level], 2) *
                             (size_t)hz_divide_up(a->rows[level], 2) * sizeof(hz_family) /
                             sizeof(float);
        const float *found = a->families[level]->lowest_m;
        const float *expected = b->families[level]->lowest_m;
        for (size_t i = 0; i < count; i++)
            assert_near(found[i], expected[i], 1e-3);
    }
}

static void assert_same_ground(const hz_terrain *a, const hz_terrain *b) {
    assert_same_tree(&a->mesh.tree, &b->mesh.tree);
    assert_same_texels("heights", a->surface.heights, GL_RED, b->surface.heights, GL_RED, GL_FLOAT);
    if (b->surface.gaps)
        assert_same_texels("gaps", a->surface.gaps, GL_RED_INTEGER, b->surface.gaps, GL_RED_INTEGER,
                           GL_UNSIGNED_INT);
}

static void assert_same_light(const hz_terrain *a, const hz_terrain *b) {
    assert_same_texels("sky", a->surface.sky, GL_RED, b->surface.sky, GL_RED, GL_FLOAT);
    assert_same_sheet("normals", &a->surface.distant, &b->surface.distant);
    assert_same_sheet("openings", &a->openings.sheets[0], &b->openings.sheets[0]);
    assert_same_sheet("openings", &a->openings.sheets[1], &b->openings.sheets[1]);
    assert_same_texels("air", a->air.maps.altitudes.texture, GL_RED + (GLenum)a->air.shown,
                       b->air.maps.altitudes.texture, GL_RED + (GLenum)b->air.shown, GL_FLOAT);
    assert_near(a->air.lows_m[a->air.shown], b->air.lows_m[b->air.shown], 0);
    double shared = 0;
    for (GLenum i = 0; i < HZ_SLOT_COUNT * HZ_SLOT_COUNT; i++) {
        const double weight = a->horizons.slots.weights[i / HZ_SLOT_COUNT];
        if (weight == 0 || fabs(weight - b->horizons.slots.weights[i % HZ_SLOT_COUNT]) > 1e-9)
            continue;
        assert_same_texels("horizons", a->horizons.sheet.texture, GL_RED + i / HZ_SLOT_COUNT,
                           b->horizons.sheet.texture, GL_RED + i % HZ_SLOT_COUNT, GL_FLOAT);
        shared += weight;
    }
    assert_near(shared, 1, 1e-9);
}

// The second terrain's horizons come straight from the fresh map, whichever device baked it.
static void compare_with_fresh(const site *edited, const ground *copy, hz_sweeper *sweeper) {
    const hz_bake_options options = {
        .directions = DIRECTIONS, .sweeper = sweeper, .hooks = screen_context()->hooks};
    site fresh = open_site(screen_context(), hz_bake(&copy->map, &options, NULL));
    fresh.light = edited->light;
    assert_true(advance(&fresh, HZ_SETTLE));
    for (int32_t i = TERRAINS - 1; i >= 0; i--) {
        if (sweeper && !i) { // so that the GPU refines there too
            fresh.editor = hz_editor_create(fresh.land, screen_context(), NULL);
            assert_true(advance(&fresh, HZ_SETTLE));
        }
        assert_same_ground(edited->terrains[i], fresh.terrains[i]);
        assert_same_light(edited->terrains[i], fresh.terrains[i]);
    }
    close_site(&fresh);
}

static void edit_and_compare(bool computes) {
    hz_context *context = screen_context();
    assert_int_equal(hz_context_use_compute(context, computes), computes);
    hz_sweeper *sweeper = hz_sweeper_create(context, NULL);
    ground copy = steep_hills(101, 70, 1);
    copy.map.grid.cell.south_m = 6; // which gives one side more directions than a pass has
    site place = open_site(context, bake_map(&copy.map, DIRECTIONS));
    run_a_frame(&place); // which leaves workers reading the heights
    place.editor = hz_editor_create(place.land, context, NULL);
    assert_int_equal(place.land->changes->computes, computes);
    run_until_settled(&place);
    stroke_all_over(place.editor, &copy, run_a_frame, &place);
    run_until_settled(&place);
    compare_with_fresh(&place, &copy, sweeper);

    // A dome so smooth that its hulls outgrow their room, while the light turns.
    EACH_VERTEX (copy)
        HEIGHT(copy, column, row) = (float)(500 - pow(column - 50, 2) / 9 - pow(row - 30, 2) / 7);
    assert_true(hz_editor_replace(place.editor, (hz_rect){0, 0, 101, 70}, copy.heights_m, NULL));
    for (int32_t i = 0; i < 3; i++) {
        place.light.source.azimuth_deg += 9;
        stroke(place.editor, &copy, (hz_rect){3 + i, 3, 5, 5}, 20);
        run_a_frame(&place);
    }
    assert_true(advance(&place, HZ_SETTLE));
    compare_with_fresh(&place, &copy, sweeper);
    close_site(&place);
    hz_sweeper_destroy(sweeper);
    hz_context_use_compute(context, false);
}

TEST(the_cpu_settles_on_a_fresh_bake) {
    edit_and_compare(false);
}

TEST(compute_shaders_settle_on_a_fresh_bake) {
    edit_and_compare(true);
}

TEST(pictures_change_at_the_next_update) {
    const ground copy = steep_hills(100, 70, 2);
    const hz_camera camera = camera_above(500, 350, 1000, 48);
    stage edited = open_stage(&copy.map, 4, NULL);
    edited.settings.view = HZ_VIEW_SHADOW;
    edited.settings.shadows = HZ_SHADOWS_TRACED;
    const frame before = take(&edited, &camera);
    hz_editor *editor = hz_editor_create(edited.land, NULL, NULL);
    stroke_all_over(editor, &copy, NULL, NULL);
    stage fresh = open_stage(&copy.map, 4, NULL);
    fresh.settings = edited.settings;
    const frame after = take(&edited, &camera);
    assert_near(largest_difference(after, take(&fresh, &camera)), 0, 0);
    assert_true(mean_difference(after, before) > 0.02);
    hz_editor_destroy(editor);
    close_stage(&edited);
    close_stage(&fresh);
}

static GLuint next_names(const GladGLContext *gl) {
    GLuint names[3];
    gl->GenTextures(1, &names[0]);
    gl->GenBuffers(1, &names[1]);
    gl->GenQueries(1, &names[2]);
    gl->DeleteTextures(1, &names[0]);
    gl->DeleteBuffers(1, &names[1]);
    gl->DeleteQueries(1, &names[2]);
    return names[0] + names[1] + names[2];
}

TEST(many_strokes_take_no_more_memory_and_still_show) {
    ledger books = {0};
    hz_context context = *screen_context();
    context.hooks = ledger_hooks(&books);
    const ground copy = hills(40, 40, 3);
    site place = open_site(&context, bake_map(&copy.map, 4));
    place.editor = hz_editor_create(place.land, &context, NULL);
    for (int32_t i = 0; i < 2; i++) { // the second is the first that every worker takes
        stroke(place.editor, &copy, (hz_rect){1, 1, 9, 9}, 3);
        run_until_settled(&place);
    }
    const hz_terrain *terrain = place.terrains[0];
    const GLuint names = next_names(&context.gl);
    const int live = books.live;
    uint32_t shown = 0;
    for (int32_t i = 0; i < 1000 || shown < 500; i++) {
        stroke(place.editor, &copy, (hz_rect){i % 31, i % 29, 9, 9}, i % 2 ? 3 : -3);
        run_a_frame(&place);
        shown = terrain->air.revisions[terrain->air.shown];
        for (int32_t slot = 0; slot < HZ_SLOT_COUNT; slot++)
            if (terrain->horizons.slots.weights[slot] > 0 &&
                terrain->horizons.revisions[slot] < shown)
                shown = terrain->horizons.revisions[slot];
    }
    run_until_settled(&place);
    assert_int_equal(books.live, live);
    assert_in_range(next_names(&context.gl), names, names + 3);
    close_site(&place);
    assert_int_equal(books.live, 0);
}

TEST(edits_and_streamed_terrains_refuse_each_other) {
    const ground copy = level_ground(1400, 1400, 10);
    hz_map *map = bake_map(&copy.map, 4);
    hz_land *land = hz_land_of_map(map, NULL, NULL);
    const hz_light light = hz_light_of_sun(0, 30);
    hz_error error;
    hz_terrain *terrain =
        hz_terrain_create_within(screen_context(), land, HZ_LEAST_STREAM_BYTES, &error);
    assert_ok(terrain, error);
    assert_true(hz_terrain_describe(terrain).is_streamed);
    assert_null(hz_editor_create(land, NULL, &error));
    assert_contains(error.message, "hz_terrain_create_within");
    hz_terrain_destroy(terrain);
    hz_editor *editor = hz_editor_create(land, NULL, NULL);
    terrain = hz_terrain_create_within(screen_context(), land, HZ_LEAST_STREAM_BYTES, &error);
    assert_false(hz_editor_replace(editor, (hz_rect){5, 5, 1, 1}, (const float[]){7}, &error));
    assert_contains(error.message, "hz_terrain_create_within");
    assert_near(hz_land_height_m(land, 50, 50), 0, 0);
    assert_ok(hz_terrain_update(terrain, &light, NULL, 0, &error), error);
    hz_terrain_destroy(terrain);
    stroke(editor, &copy, (hz_rect){5, 5, 2, 2}, 1);
    assert_null(hz_terrain_create_within(screen_context(), land, HZ_LEAST_STREAM_BYTES, NULL));
    hz_editor_destroy(editor);
    hz_land_destroy(land);
    hz_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_settles_on_a_fresh_bake),
        cmocka_unit_test(compute_shaders_settle_on_a_fresh_bake),
        cmocka_unit_test(pictures_change_at_the_next_update),
        cmocka_unit_test(many_strokes_take_no_more_memory_and_still_show),
        cmocka_unit_test(edits_and_streamed_terrains_refuse_each_other)};
    return cmocka_run_group_tests(tests, open_sky, close_sky);
}
