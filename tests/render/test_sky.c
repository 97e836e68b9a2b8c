// The air, against physics worked out here by brute force.
#include "tests/support/air.h"

static const double sun_illuminance = 10;
static const double planet_km = 6360;

typedef struct medium {
    double molecules, aerosols, extinction; // per kilometre; the first two scatter
} medium;

// As docs/sky.md gives it.
static medium air_at(double altitude_km, double haze, int32_t channel) {
    static const double rayleigh[] = {7.17e-3, 13.76e-3, 32.53e-3};
    static const double ozone[] = {2.3e-3, 1.88e-3, 0.04e-3};
    static const double aerosol[] = {0.86, 1, 1.25};
    const double molecules = rayleigh[channel] * exp(-altitude_km / 8);
    const double aerosols = aerosol[channel] * haze / 1.8 * exp(-altitude_km / 1.8);
    return (medium){molecules, 0.9 * aerosols,
                    molecules + aerosols +
                        ozone[channel] * fmax(1 - fabs(altitude_km - 25) / 15, 0)};
}

static double altitude_along_km(double start_km, double rise, double distance_km) {
    const double radius_km = planet_km + start_km;
    return sqrt(radius_km * radius_km + distance_km * (distance_km + 2 * radius_km * rise)) -
           planet_km;
}

static double transmittance(double start_km, double rise, double length_km, double haze,
                            int32_t channel) {
    const int32_t steps = 200;
    double depth = 0;
    for (int32_t i = 0; i < steps; i++) {
        const double root = (i + 0.5) / steps;
        depth += air_at(altitude_along_km(start_km, rise, root * root * length_km), haze, channel)
                     .extinction *
                 2 * root * length_km / steps;
    }
    return exp(-depth);
}

typedef struct sight {
    double altitude_km, azimuth_deg, elevation_deg;
} sight;

// Sunlight that scatters once between two distances, toward the camera.
static double single_scattering(const hz_sky_settings *settings, sight ray, double from_km,
                                double to_km, int32_t channel) {
    const int32_t steps = 100;
    const double g = 0.72;
    const double sun = settings->heavens.sun.elevation_deg * HZ_RAD_PER_DEG;
    const double rise = sin(ray.elevation_deg * HZ_RAD_PER_DEG);
    const double cosine = rise * sin(sun) + sqrt(1 - rise * rise) * cos(sun) *
                                                cos((ray.azimuth_deg - 270) * HZ_RAD_PER_DEG);
    const double rayleigh = 3 / (16 * HZ_PI) * (1 + cosine * cosine);
    const double mie =
        rayleigh * 2 * (1 - g * g) / ((2 + g * g) * pow(1 + g * g - 2 * g * cosine, 1.5));
    double sum = 0;
    for (int32_t i = 0; i < steps; i++) {
        const double root = (i + 0.5) / steps;
        const double km = from_km + root * root * (to_km - from_km);
        const double altitude_km = altitude_along_km(ray.altitude_km, rise, km);
        const double sun_rise =
            ((planet_km + ray.altitude_km) * sin(sun) + km * cosine) / (planet_km + altitude_km);
        const medium air = air_at(altitude_km, settings->haze, channel);
        sum += (air.molecules * rayleigh + air.aerosols * mie) *
               transmittance(altitude_km, sun_rise, 1000, settings->haze, channel) *
               transmittance(ray.altitude_km, rise, km, settings->haze, channel) * 2 * root *
               (to_km - from_km) / steps;
    }
    return sun_illuminance * sum;
}

static hz_camera camera_along(sight ray) {
    return camera_at(1000 * ray.altitude_km, ray.azimuth_deg, ray.elevation_deg, 20);
}

// Air mass is that of Kasten and Young (1989). Blue meets almost no ozone.
TEST(clean_air_dims_the_sun_by_its_air_mass) {
    const hz_camera camera = camera_at(0, 0, 0, 45);
    const double elevations_deg[] = {90, 30, 10, 5};
    for (int32_t i = 0; i < HZ_COUNT(elevations_deg); i++) {
        hz_sky_settings settings = natural_sky(elevations_deg[i]);
        settings.haze = 0;
        settings.quality = HZ_SKY_LOW;
        update_sky(&settings, &camera);
        const double air_mass = 1 / (sin(elevations_deg[i] * HZ_RAD_PER_DEG) +
                                     0.50572 * pow(elevations_deg[i] + 6.07995, -1.6364));
        const double depth = -log(direct_light(0).at[2] * HZ_PI / sun_illuminance);
        assert_near(depth / air_mass, 32.53e-3 * 8, 0.006);
    }
}

TEST(sunlight_reddens_through_the_air_and_leaves_the_peaks_last) {
    hz_sky_settings settings = natural_sky(3);
    settings.sea_level_m = -500;
    const hz_camera camera = camera_at(0, 0, 0, 45);
    update_sky(&settings, &camera);
    for (int32_t km = 0; km < 9; km += 4)
        for (int32_t c = 0; c < 3; c++)
            assert_near(direct_light(1000 * km - 500).at[c] * HZ_PI / sun_illuminance /
                            transmittance(km, sin(3 * HZ_RAD_PER_DEG), 1000, settings.haze, c),
                        1, 0.03);
    assert_near(direct_light(-9000).at[1], direct_light(-500).at[1], 0);
    settings.heavens.sun.elevation_deg = -1.5; // the horizon dips 2 degrees at 4 km
    update_sky(&settings, &camera);
    assert_true(direct_light(0).at[0] == 0 && direct_light(3500).at[0] > 0.01);
}

// Shadows take away exactly the sunlight that scatters once, so the difference isolates it.
TEST(haze_and_sky_hold_the_single_scattering_integral) {
    const sight rays[] = {{0.3, 260, 2}, {2, 90, -0.4}, {1, 180, 25}, {12, 300, -2}};
    const double distances_km[] = {0.05, 0.7, 9, 60, 200};
    const hz_sky_settings settings = natural_sky(12);
    rgb haze[2][4][5];
    frame skies[2][4];
    for (int32_t lit = 0; lit < 2; lit++) {
        shade_air(lit ? NULL : "0");
        for (int32_t i = 0; i < HZ_COUNT(rays); i++) {
            const hz_camera camera = camera_along(rays[i]);
            update_sky(&settings, &camera);
            skies[lit][i] = draw_sky(&camera, 1);
            for (int32_t k = 0; k < HZ_COUNT(distances_km); k++)
                haze[lit][i][k] = through_haze(0, rays[i].azimuth_deg, rays[i].elevation_deg,
                                               1000 * distances_km[k]);
        }
    }
    for (int32_t n = 0; n < 3 * HZ_COUNT(rays); n++) {
        const int32_t i = n / 3;
        const int32_t c = n % 3;
        // The scene is flat where the air is round, which tells over the longest distance.
        for (int32_t k = 0; k < HZ_COUNT(distances_km); k++)
            assert_near((haze[1][i][k].at[c] - haze[0][i][k].at[c]) /
                            single_scattering(&settings, rays[i], 0, distances_km[k], c),
                        1, distances_km[k] < 100 ? 0.04 : 0.25);
        assert_near((AT_PIXEL(skies[1][i], 64, 64)[c] - AT_PIXEL(skies[0][i], 64, 64)[c]) /
                        single_scattering(&settings, rays[i], 0, 320, c),
                    1, 0.03);
    }
}

TEST(haze_hides_what_is_behind_it_by_its_optical_depth) {
    const sight rays[] = {{0.1, 0, 0}, {0.1, 0, 8}, {3, 0, -5}, {40, 0, -89}};
    const double distance_km = 30;
    const hz_sky_settings settings = natural_sky(40);
    for (int32_t i = 0; i < HZ_COUNT(rays); i++) {
        const hz_camera camera = camera_along(rays[i]);
        update_sky(&settings, &camera);
        const double elevation_deg = rays[i].elevation_deg;
        assert_near(through_haze(1, 0, elevation_deg, 1000 * distance_km).at[2] -
                        through_haze(0, 0, elevation_deg, 1000 * distance_km).at[2],
                    transmittance(rays[i].altitude_km, sin(elevation_deg * HZ_RAD_PER_DEG),
                                  distance_km, settings.haze, 2),
                    0.005);
    }
    assert_near(through_haze(1, 0, 0, 0).at[1], 1, 0);
}

TEST(a_shaft_shows_where_the_hook_puts_it_and_nowhere_else) {
    const sight ray = {0.5, 265, 3};
    const sight beside = {0.5, 275, 3};
    const hz_sky_settings settings = natural_sky(15);
    const hz_camera camera = camera_at(500, 270, 3, 20);
    const int32_t columns[] = {32, 96}; // of those two rays
    update_sky(&settings, &camera);
    const frame open = draw_sky(&camera, 1);
    const double near = through_haze(0, ray.azimuth_deg, 3, 1500).at[1];
    const double far = through_haze(0, ray.azimuth_deg, 3, 30000).at[1];
    const double aside = through_haze(0, beside.azimuth_deg, 3, 30000).at[1];

    shade_air("p.z < 0.0 || abs(length(p) - 5000.0) > 3000.0");
    update_sky(&settings, &camera);
    const frame shaded = draw_sky(&camera, 1);
    const double lost = single_scattering(&settings, ray, 2, 8, 1);
    assert_near(through_haze(0, ray.azimuth_deg, 3, 1500).at[1], near, 0);
    assert_near((far - through_haze(0, ray.azimuth_deg, 3, 30000).at[1]) / lost, 1, 0.1);
    assert_near(through_haze(0, beside.azimuth_deg, 3, 30000).at[1], aside, 0);
    assert_near((AT_PIXEL(open, columns[0], 64)[1] - AT_PIXEL(shaded, columns[0], 64)[1]) / lost, 1,
                0.05);
    assert_near(AT_PIXEL(open, columns[1], 64)[1], AT_PIXEL(shaded, columns[1], 64)[1], 0);
    shade_air(NULL);
}

TEST(haze_thickens_smoothly_until_it_meets_the_sky) {
    const double suns_deg[] = {50, 4};
    for (int32_t i = 0; i < 4; i++) {
        const double yaw_deg = i % 2 ? 90 : 250;
        const hz_sky_settings settings = natural_sky(suns_deg[i / 2]);
        const hz_camera camera = camera_at(300, yaw_deg, 0, 20);
        update_sky(&settings, &camera);
        for (int32_t c = 0; c < 3; c++)
            assert_near(through_haze(0, yaw_deg, 0, 200e3).at[c] / sky_radiance(yaw_deg, 0).at[c],
                        1, 0.04);
        // A slice that showed would be a kink in this curve.
        double haze[40];
        for (int32_t k = 0; k < HZ_COUNT(haze); k++)
            haze[k] = through_haze(0, yaw_deg, 0, 3000 * pow(1.08, k)).at[1];
        for (int32_t k = 1; k + 1 < HZ_COUNT(haze); k++)
            assert_near(haze[k] / sqrt(haze[k - 1] * haze[k + 1]), 1, 0.004);
    }
}

TEST(ambient_light_is_the_mean_of_the_sky_that_a_surface_faces) {
    const hz_sky_settings settings = natural_sky(4);
    const hz_camera camera = camera_at(800, 0, 0, 45);
    const double normals_deg[][2] = {{0, 90}, {270, 30}, {90, 30}, {200, 60}};
    double sums[4][4] = {{0}};
    update_sky(&settings, &camera);
    for (int32_t i = 0; i < 24 * 18; i++) {
        const double azimuth_deg = 15 * (i % 24 + 0.5);
        const double elevation = 5 * (floor(i / 24.0) + 0.5) * HZ_RAD_PER_DEG;
        const rgb radiance = sky_radiance(azimuth_deg, elevation / HZ_RAD_PER_DEG);
        for (int32_t n = 0; n < 4; n++) {
            const double tilt = normals_deg[n][1] * HZ_RAD_PER_DEG;
            const double facing = sin(tilt) * sin(elevation) +
                                  cos(tilt) * cos(elevation) *
                                      cos((azimuth_deg - normals_deg[n][0]) * HZ_RAD_PER_DEG);
            for (int32_t c = 0; c < 4; c++)
                sums[n][c] += (c < 3 ? radiance.at[c] : 1) * fmax(facing, 0) * cos(elevation);
        }
    }
    for (int32_t n = 0; n < 4; n++)
        for (int32_t c = 0; c < 3; c++)
            assert_near(ambient_light(normals_deg[n][0], normals_deg[n][1]).at[c] /
                            (sums[n][c] / sums[n][3]),
                        1, 0.03);
}

TEST(the_sky_is_finite_and_lit_from_any_altitude) {
    const double altitudes_m[] = {-11000, 0, 9000, 50000, 1e7};
    for (int32_t i = 0; i < 2 * HZ_COUNT(altitudes_m); i++) {
        hz_sky_settings settings = hz_sky_defaults();
        settings.heavens = hz_heavens_of_sun(&(hz_sun){0, i % 2 ? 90 : -90, 0});
        settings.quality = HZ_SKY_LOW;
        const hz_camera camera = camera_at(altitudes_m[i / 2], 0, i % 2 ? 45 : -45, 120);
        update_sky(&settings, &camera);
        const frame image = draw_sky(&camera, 1);
        for (int32_t k = 0; k < image.width * image.height; k++)
            assert_true(image.pixels[k][1] > 0 && image.pixels[k][1] < 65504);
        assert_true(isfinite(through_haze(1, 180, -90, 1e7).at[1] + ambient_light(0, -90).at[1] +
                             sky_radiance(0, 90).at[1] + sky_radiance(0, -90).at[1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_air_dims_the_sun_by_its_air_mass),
        cmocka_unit_test(sunlight_reddens_through_the_air_and_leaves_the_peaks_last),
        cmocka_unit_test(haze_and_sky_hold_the_single_scattering_integral),
        cmocka_unit_test(haze_hides_what_is_behind_it_by_its_optical_depth),
        cmocka_unit_test(a_shaft_shows_where_the_hook_puts_it_and_nowhere_else),
        cmocka_unit_test(haze_thickens_smoothly_until_it_meets_the_sky),
        cmocka_unit_test(ambient_light_is_the_mean_of_the_sky_that_a_surface_faces),
        cmocka_unit_test(the_sky_is_finite_and_lit_from_any_altitude),
    };
    return cmocka_run_group_tests_name("sky", tests, open_sky, close_sky);
}
