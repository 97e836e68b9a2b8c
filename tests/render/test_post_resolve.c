// Temporal anti-aliasing and the screen pass, against a scene that is ray-traced here: a tilted
// card in front of a wall, under the sky.
#include "tests/support/frames.h"

enum { WIDTH = 64, HEIGHT = 48, PIXELS = WIDTH * HEIGHT };
static const double card_m = 10;
static const double wall_m = 40;
static const double focal_pixels = 40;
static const double near_m = 0.5;

typedef struct stage {
    double eye_x_m, yaw_rad, card_x_m;
    double ripple; // the contrast of a pattern 8 pixels long, on card and wall
    hz_depth depth;
    bool is_upside_down; // as glClipControl's GL_UPPER_LEFT leaves it
} stage;

typedef struct hit {
    double light, distance_m;
} hit;

// From the lower left, in pixels.
static hit trace(const stage *set, double x, double y) {
    const double right = (x - WIDTH / 2.0) / focal_pixels;
    const double ahead = cos(set->yaw_rad) - right * sin(set->yaw_rad);
    const double east = (sin(set->yaw_rad) + right * cos(set->yaw_rad)) / ahead;
    const double up = (y - HEIGHT / 2.0) / focal_pixels / ahead;
    const double card[2] = {set->eye_x_m + card_m * east - set->card_x_m, card_m * up};
    if (fabs(card[0] + 0.15 * card[1]) < 3 && fabs(card[1] - 0.15 * card[0]) < 2.5)
        return (hit){0.8 + set->ripple * sin(card[0] * HZ_PI), card_m / ahead};
    const double wall[2] = {set->eye_x_m + wall_m * east, wall_m * up};
    if (wall[1] > 18 + 0.05 * wall[0])
        return (hit){1, INFINITY};
    const double sunlit = wall[1] + 17 > 0.1 * wall[0] ? 1 : 0.2; // a shadow's edge
    return (hit){sunlit * (0.3 + set->ripple * sin(wall[0] * HZ_PI / 4)), wall_m / ahead};
}

static double supersampled(const stage *set, int32_t pixel) {
    enum { SIDE = 8, SAMPLES = SIDE * SIDE };
    const int32_t row = pixel / WIDTH;
    double sum = 0;
    for (int32_t i = 0; i < SAMPLES; i++) // each in a row and a column of its own
        sum += trace(set, pixel % WIDTH + (i + 0.5) / SAMPLES,
                     row + (i * 27 % SAMPLES + 0.5) / SAMPLES)
                   .light;
    return sum / SAMPLES;
}

// With the far plane at infinity.
static hz_camera camera_of(const stage *set) {
    static const float clip_depths[][2] = {{-1, 1}, {0, 1}, {1, 0}, {1, -1}};
    const float *ends = clip_depths[set->depth];
    hz_camera camera = hz_camera_look((double[]){set->eye_x_m, 0, 0}, set->yaw_rad / HZ_RAD_PER_DEG,
                                      0, 2 * atan_deg(HEIGHT / 2.0 / focal_pixels), WIDTH, HEIGHT);
    camera.depth = set->depth;
    camera.projection[10] = -ends[1];
    camera.projection[14] = (ends[0] - ends[1]) * (float)near_m;
    return camera;
}

static int32_t texel_of(const stage *set, int32_t pixel) {
    return set->is_upside_down ? PIXELS - WIDTH - pixel + 2 * (pixel % WIDTH) : pixel;
}

typedef struct take {
    hz_post_settings settings;
    uint32_t number;
    bool is_still, is_drawn_into;
    double card_step_m; // if not 0, motion vectors say that only the card moves, by this much
} take;

// Draws the next frame, resolves it, and gives its light from the bottom row up.
static void film(const stage *set, take *shot, double light[PIXELS]) {
    const hz_camera steady = camera_of(set);
    const hz_camera camera =
        shot->settings.anti_aliases ? hz_post_jitter(&steady, shot->number++) : steady;
    float texels[3][PIXELS][4] = {0};
    for (int32_t i = 0; i < PIXELS; i++) {
        const int32_t row = i / WIDTH;
        const hit found = trace(set, i % WIDTH + 0.5 - camera.jitter_pixels[0],
                                row + 0.5 - camera.jitter_pixels[1]);
        const double z = camera.projection[14] / found.distance_m - camera.projection[10];
        const int32_t texel = texel_of(set, i);
        for (int32_t channel = 0; channel < 3; channel++)
            texels[0][texel][channel] = (float)found.light;
        texels[1][texel][0] = (float)(set->is_upside_down ? z : 0.5 + 0.5 * z);
        if (found.distance_m == card_m)
            texels[2][texel][0] = (float)(shot->card_step_m * focal_pixels / card_m / WIDTH);
    }
    hz_target inputs[3];
    for (int32_t i = 0; i < HZ_COUNT(inputs); i++)
        inputs[i] = upload_frame((frame){WIDTH, HEIGHT, texels[i]});
    const hz_post_scene drawn = {inputs[0].texture,
                                 inputs[1].texture,
                                 shot->card_step_m != 0 ? inputs[2].texture : 0,
                                 &camera,
                                 .is_still = shot->is_still,
                                 .is_drawn_into = shot->is_drawn_into};
    uint32_t resolved;
    hz_error error;
    assert_ok(hz_post_resolve(back_end(), &drawn, &shot->settings, &resolved, &error), error);
    const frame result = download_frame(resolved, WIDTH, HEIGHT);
    for (int32_t i = 0; i < PIXELS; i++)
        light[i] = result.pixels[texel_of(set, i)][1];
    if (shot->is_drawn_into) {
        const GladGLContext *gl = &screen_context()->gl;
        gl->BindTexture(GL_TEXTURE_2D, resolved);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, texels[1]);
    }
    for (int32_t i = 0; i < HZ_COUNT(inputs); i++)
        hz_target_release(screen_context(), &inputs[i]);
}

static take first_take(bool anti_aliases) {
    hz_post_cut(back_end());
    take shot = {.settings = plain_settings()};
    shot.settings.anti_aliases = anti_aliases;
    return shot;
}

// Root mean squares against the supersampled picture, once history has built up.
typedef struct faults {
    double error;
    // How much the error changes from one frame to the next, as the mean of 3 x 3 pixels. Softness
    // cancels out of that, and a step that runs along an edge does not.
    double crawl;
    double ghost; // the worst error on the wall, 2 to 8 pixels behind the card
} faults;

static double square_of_local_means(const double values[PIXELS]) {
    double total = 0;
    for (int32_t y = 1; y < HEIGHT - 1; y++)
        for (int32_t x = 1; x < WIDTH - 1; x++) {
            double mean = 0;
            for (int32_t i = 0; i < 9; i++)
                mean += values[(y - 1 + i / 3) * WIDTH + x - 1 + i % 3] / 9;
            total += mean * mean;
        }
    return total;
}

static faults fly(stage set, stage step, take shot) {
    enum { SETTLING = 16, MEASURED = 12 };
    double errors[PIXELS] = {0};
    faults sums = {0};
    for (int32_t number = 1 - SETTLING; number <= MEASURED; number++) {
        stage now = set;
        now.eye_x_m += number * step.eye_x_m;
        now.yaw_rad += number * step.yaw_rad;
        now.card_x_m += number * step.card_x_m;
        double light[PIXELS];
        double changes[PIXELS];
        film(&now, &shot, light);
        const double right_edge =
            WIDTH / 2.0 + (now.card_x_m + 3 - now.eye_x_m) * focal_pixels / card_m;
        for (int32_t i = 0; number >= 0 && i < PIXELS; i++) {
            const double error = light[i] - supersampled(&now, i);
            const double behind = i % WIDTH + 0.5 - right_edge;
            sums.error += number ? error * error : 0;
            changes[i] = error - errors[i];
            if (i / WIDTH == HEIGHT / 2 && behind > 2 && behind < 8)
                sums.ghost = fmax(sums.ghost, fabs(error));
            errors[i] = error;
        }
        sums.crawl += number > 0 ? square_of_local_means(changes) : 0;
    }
    return (faults){sqrt(sums.error / PIXELS / MEASURED), sqrt(sums.crawl / PIXELS / MEASURED),
                    sums.ghost};
}

TEST(slow_edges_do_not_crawl) {
    const stage step = {.eye_x_m = 0.05, .yaw_rad = 0.003}; // the card moves a third of a pixel
    const faults raw = fly((stage){0}, step, first_take(false));
    const faults smoothed = fly((stage){0}, step, first_take(true));
    print_message("crawl is %.2f and error %.2f of those without anti-aliasing\n",
                  smoothed.crawl / raw.crawl, smoothed.error / raw.error);
    assert_true(smoothed.crawl < raw.crawl / 2 && smoothed.error < raw.error / 2);
}

TEST(a_camera_at_rest_is_sharp_and_steady) {
    const stage set = {.ripple = 0.1};
    const faults raw = fly(set, (stage){0}, first_take(false));
    const faults smoothed = fly(set, (stage){0}, first_take(true));
    assert_true(smoothed.error < raw.error / 3 && smoothed.crawl < raw.error / 10);
}

TEST(flight_leaves_no_ghost_under_any_depth_convention) {
    const GladGLContext *gl = &screen_context()->gl;
    const stage step = {.eye_x_m = 0.35};
    const faults expected = fly((stage){.ripple = 0.1}, step, first_take(true));
    assert_true(expected.error < fly((stage){.ripple = 0.1}, step, first_take(false)).error);
    assert_true(expected.ghost < 0.05); // a tenth of the step from the card to the wall
    for (hz_depth depth = HZ_DEPTH_ZERO_TO_ONE; depth <= HZ_DEPTH_REVERSED_SIGNED; depth++) {
        const stage set = {.ripple = 0.1,
                           .depth = depth,
                           .is_upside_down = depth == HZ_DEPTH_REVERSED && gl->ARB_clip_control};
        if (set.is_upside_down)
            gl->ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        const faults found = fly(set, step, first_take(true));
        if (set.is_upside_down)
            gl->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
        assert_near(found.error / expected.error, 1, 0.1);
    }
}

TEST(motion_vectors_keep_a_moving_thing_sharp) {
    const stage set = {.ripple = 0.15};
    const stage step = {.card_x_m = -0.3};
    const faults unaided = fly(set, step, first_take(true));
    take shot = first_take(true);
    shot.card_step_m = step.card_x_m;
    assert_true(fly(set, step, shot).error < unaided.error / 2);
}

static void settle(const stage *set, double light[PIXELS]) {
    take shot = first_take(true);
    shot.is_still = true;
    for (int32_t i = 0; i < HZ_JITTER_FRAMES; i++)
        film(set, &shot, light);
}

TEST(a_still_shot_is_supersampled_whatever_came_before) {
    const stage set = {.ripple = 0.1};
    double first[PIXELS];
    double second[PIXELS];
    settle(&set, first);
    for (int32_t i = 0; i < PIXELS; i++)
        assert_near(first[i], supersampled(&set, i), 0.7 / HZ_JITTER_FRAMES * 1.5);
    settle(&(stage){.yaw_rad = 0.3}, second);
    settle(&set, second);
    assert_memory_equal(first, second, sizeof first);
}

TEST(drawing_into_a_result_leaves_no_trace) {
    double lights[2][PIXELS];
    for (int32_t i = 0; i < 2; i++) {
        take shot = first_take(true);
        for (int32_t number = 0; number < 4; number++) {
            shot.is_drawn_into = i && number != 2;
            film(&(stage){.ripple = 0.1}, &shot, lights[i]);
        }
    }
    assert_memory_equal(lights[0], lights[1], sizeof lights[0]);
}

TEST(a_cut_leaves_no_trace) {
    double light[PIXELS];
    settle(&(stage){.ripple = 0.1}, light);
    const stage set = {.ripple = -0.1};
    take shot = first_take(true);
    film(&set, &shot, light);
    const hz_camera steady = camera_of(&set);
    const hz_camera camera = hz_post_jitter(&steady, 0);
    for (int32_t x = 0; x < WIDTH; x++)
        assert_near(
            light[20 * WIDTH + x],
            trace(&set, x + 0.5 - camera.jitter_pixels[0], 20.5 - camera.jitter_pixels[1]).light,
            1e-3);
}

TEST(a_screen_pass_sees_distances_in_metres) {
    wear_style("vec3 hz_style_screen(hz_pixel p) {\n"
               "    return vec3(min(hz_distance_beside_m(vec2(0.0, -1.0)), 1000.0)); }");
    for (hz_depth depth = HZ_DEPTH_STANDARD; depth <= HZ_DEPTH_REVERSED_SIGNED; depth++) {
        const stage set = {.depth = depth};
        take shot = first_take(false);
        double light[PIXELS];
        film(&set, &shot, light);
        for (int32_t y = 1; y < HEIGHT; y++)
            assert_near(light[y * WIDTH + 30], fmin(trace(&set, 30.5, y - 0.5).distance_m, 1000),
                        0.05);
    }
    wear_style("");
}

TEST(ink_lies_outside_an_outline_and_a_rim_inside_and_both_are_smoothed) {
    const stage set = {0};
    wear_style(hz_style_built_in("painted"));
    double light[PIXELS];
    take shot = first_take(false);
    film(&set, &shot, light);
    const double *row = &light[(ptrdiff_t)24 * WIDTH]; // the card covers columns 20 to 43
    assert_true(row[19] < 0.5 * row[14] && row[44] < 0.5 * row[49]);
    assert_true(row[20] > 1.2 * row[32] && row[43] > 1.2 * row[32]);
    assert_near(row[14], 0.3, 0.03);
    assert_near(row[32], 0.8, 0.08);

    // Along a slanted line, some pixel of the wall is only partly under ink.
    settle(&set, light);
    int32_t partly_inked = 0;
    for (int32_t y = 18; y < 30; y++)
        for (int32_t x = 14; x < 22; x++)
            partly_inked += light[y * WIDTH + x] > 0.5 * 0.3 && light[y * WIDTH + x] < 0.85 * 0.3;
    assert_true(partly_inked >= 4);
    wear_style("");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_edges_do_not_crawl),
        cmocka_unit_test(a_camera_at_rest_is_sharp_and_steady),
        cmocka_unit_test(flight_leaves_no_ghost_under_any_depth_convention),
        cmocka_unit_test(motion_vectors_keep_a_moving_thing_sharp),
        cmocka_unit_test(a_still_shot_is_supersampled_whatever_came_before),
        cmocka_unit_test(drawing_into_a_result_leaves_no_trace),
        cmocka_unit_test(a_cut_leaves_no_trace),
        cmocka_unit_test(a_screen_pass_sees_distances_in_metres),
        cmocka_unit_test(ink_lies_outside_an_outline_and_a_rim_inside_and_both_are_smoothed),
    };
    return cmocka_run_group_tests_name("resolve", tests, open_back_end, close_back_end);
}
