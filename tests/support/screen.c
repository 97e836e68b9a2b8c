#include "tests/support/screen.h"

#include "tools/viewer/headless.h"

static headless screen;

int open_screen(void **state) {
    hz_error error;
    if (setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1) == 0 && headless_open(&screen, &error))
        return enter_scratch_folder(state);
    print_error("%s\n", error.message);
    return -1;
}

int close_screen(void **state) {
    headless_close(&screen);
    return leave_scratch_folder(state);
}

hz_context *screen_context(void) {
    return screen.gl;
}

picture shoot(const hz_map *map, const scene *shown, int32_t width, int32_t height) {
    viewer view;
    hz_error error;
    assert_ok(viewer_open(&view, screen.gl, map, &error), error);
    uint8_t *rgb = viewer_shoot(&view, shown, width, height, &error);
    assert_ok(rgb, error);
    viewer_close(&view);
    assert_int_equal(screen.gl->gl.GetError(), GL_NO_ERROR);
    const picture image = {width, height, 8, 1,
                           keep((size_t)width * (size_t)height, sizeof(uint16_t))};
    for (ptrdiff_t i = 0; i < (ptrdiff_t)width * height; i++)
        image.values[i] = rgb[3 * i];
    free(rgb);
    return image;
}

picture shoot_plan(const hz_map *map, hz_view view, double azimuth_deg, double elevation_deg) {
    scene shown = scene_defaults();
    shown.eye.is_top = true;
    shown.sun = (hz_sun){azimuth_deg, elevation_deg, HZ_SUN_RADIUS_DEG};
    shown.terrain.view = view;
    shown.terrain.refines = false;
    return shoot(map, &shown, hz_map_describe(map)->grid.columns, hz_map_describe(map)->grid.rows);
}
