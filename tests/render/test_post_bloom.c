// Bloom: how much light it moves, and where to.
#include "tests/support/frames.h"

// Low enough that nothing clips. With adaptation on, the bias leaves the Karis average at work.
static const float dimming_stops = -16;

static frame bloomed(frame input, float share, float spread) {
    hz_post_settings settings = plain_settings();
    settings.adaptation.is_on = true;
    settings.exposure_stops = dimming_stops;
    settings.bloom_share = share;
    settings.bloom_spread = spread;
    return finish_frame(input, &settings, INFINITY);
}

// A square, with the pixels at its edge covered in part. All in pixels.
static void add_emitter(frame image, double x, double y, double side, double level) {
    for (int32_t row = (int32_t)(y - side / 2); row < y + side / 2; row++)
        for (int32_t column = (int32_t)(x - side / 2); column < x + side / 2; column++) {
            const double covered = (fmin(column + 1, x + side / 2) - fmax(column, x - side / 2)) *
                                   (fmin(row + 1, y + side / 2) - fmax(row, y - side / 2));
            for (int32_t channel = 0; channel < 3; channel++)
                AT_PIXEL(image, column, row)[channel] += (float)(covered * level);
        }
}

// Lengths are in picture heights.
typedef struct halo {
    double energy;
    double area;   // where it is ten times as bright as its light spread over a unit square
    double radius; // the geometric mean of its light's distance from the emitter
    double near;   // its brightness a fiftieth of the picture from the emitter
} halo;

// A sun-sized emitter on black, with all of its light in the halo.
static halo halo_of(int32_t width, int32_t height, double shift_pixels, float spread) {
    const double side = 0.006;
    const double level = 2000;
    const double x = 0.5 * width + shift_pixels;
    const double y = 0.5 * height + 0.7 * shift_pixels;
    const frame input = grey_frame(width, height, 0);
    add_emitter(input, x, y, side * height, level);
    const frame shown = bloomed(input, 1, spread);
    // On black, the eye is at its cap.
    const hz_adaptation limits = hz_post_defaults().adaptation;
    const double exposure =
        0.36 * pow(2.0 * limits.darkest_mean, -limits.strength) * exp2f(dimming_stops);
    const double emitted = level * side * side * exposure;
    const double pixel_area = 1.0 / height / height;
    halo found = {0};
    double near_weight = 0;
    for (int32_t row = 0; row < height; row++)
        for (int32_t column = 0; column < width; column++) {
            const double light = AT_PIXEL(shown, column, row)[1] / emitted;
            const double dx = column + 0.5 - x;
            const double dy = row + 0.5 - y;
            const double distance = sqrt(dx * dx + dy * dy) / height;
            const double weight = fmax(1 - fabs(distance - 0.02) / 0.005, 0);
            found.energy += light * pixel_area;
            found.area += light > 10 ? pixel_area : 0;
            found.radius += light * pixel_area * log(distance + side);
            found.near += weight * light;
            near_weight += weight;
        }
    return (halo){found.energy, found.area, exp(found.radius / found.energy),
                  found.near / near_weight};
}

static void assert_alike(halo found, halo expected, double tolerance) {
    assert_near(found.energy, 1, 0.02);
    assert_near(found.area / expected.area, 1, tolerance);
    assert_near(found.radius / expected.radius, 1, tolerance);
    assert_near(found.near / expected.near, 1, tolerance);
}

TEST(a_halo_is_the_same_at_any_resolution) {
    const halo expected = halo_of(1280, 720, 0, 0.5F);
    assert_alike(expected, expected, 0);
    assert_alike(halo_of(1001, 563, 0, 0.5F), expected, 0.1);
    // 2160 rows; the halo follows the height, so the sides can go.
    assert_alike(halo_of(2160, 2160, 0, 0.5F), expected, 0.1);
}

TEST(a_halo_does_not_shimmer) {
    const halo first = halo_of(563, 563, 0, 0.5F);
    halo last = first;
    for (int32_t tenths = 1; tenths <= 20; tenths++) {
        const halo next = halo_of(563, 563, 0.1 * tenths, 0.5F);
        assert_alike(next, last, 0.01);
        assert_alike(next, first, 0.03);
        last = next;
    }
}

TEST(spread_runs_from_a_glow_to_a_haze) {
    const halo glow = halo_of(320, 180, 0, 0);
    const halo haze = halo_of(320, 180, 0, 1);
    assert_true(haze.radius > 3 * glow.radius && glow.near > 3 * haze.near);
    assert_near(glow.energy, 1, 0.02);
    assert_near(haze.energy, 1, 0.02);
}

TEST(bloom_moves_light_and_adds_none) {
    const frame input = grey_frame(251, 141, 0.1F);
    for (int32_t i = 251 * 90; i < 251 * 141; i++)
        memcpy(input.pixels[i], (float[]){0.6F, 1, 2}, sizeof(float[3])); // sky
    add_emitter(input, 190.3, 110.6, 2, 3000);
    add_emitter(input, 40.5, 30.5, 1, 500);
    add_emitter(input, 4, 4, 6, 20);
    const double total = mean_light(bloomed(input, 0, 0.5F));
    assert_near(mean_light(bloomed(input, 0.04F, 0.5F)) / total, 1, 0.002);
    assert_near(mean_light(bloomed(input, 1, 0.5F)) / total, 1, 0.02);
}

// Its halo's peak and total, for each unit of its light.
static void lone_pixel(double level, double *peak, double *total) {
    hz_post_settings settings = plain_settings();
    settings.bloom_share = 0x1p-10F;
    const frame input = grey_frame(512, 512, 0);
    add_emitter(input, 256.5, 256.5, 1, level);
    const frame shown = finish_frame(input, &settings, 0);
    AT_PIXEL(shown, 256, 256)[1] = AT_PIXEL(shown, 257, 257)[1];
    *peak = AT_PIXEL(shown, 257, 257)[1] / level;
    *total = mean_light(shown) * 512 * 512 / level / settings.bloom_share;
}

TEST(there_is_no_threshold_and_a_firefly_is_spread_more_thinly) {
    double peaks[2];
    double totals[2];
    lone_pixel(20, &peaks[0], &totals[0]);
    lone_pixel(20000, &peaks[1], &totals[1]);
    assert_near(totals[0], 1, 0.02);
    assert_near(totals[1], 1, 0.02);
    assert_true(peaks[1] < 0.9 * peaks[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_halo_is_the_same_at_any_resolution),
        cmocka_unit_test(a_halo_does_not_shimmer),
        cmocka_unit_test(spread_runs_from_a_glow_to_a_haze),
        cmocka_unit_test(bloom_moves_light_and_adds_none),
        cmocka_unit_test(there_is_no_threshold_and_a_firefly_is_spread_more_thinly),
    };
    return cmocka_run_group_tests_name("bloom", tests, open_back_end, close_back_end);
}
