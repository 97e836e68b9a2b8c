// The almanac against the worked examples of Meeus, "Astronomical Algorithms" (1998), and of Reda
// and Andreas, "Solar position algorithm for solar radiation applications" (NREL, 2008).
#include "hz_almanac.h"

#include "bake/sky/orbits.h"
#include "tests/support/check.h"

static double unix_s_of(double julian_day) {
    return (julian_day - 2440587.5) * 86400;
}

static hz_heavens heavens_at(double unix_s, double latitude_deg, double longitude_deg) {
    const hz_place place = {.latitude_deg = latitude_deg, .longitude_deg = longitude_deg};
    hz_heavens heavens;
    hz_error error;
    assert_ok(hz_almanac(&heavens, unix_s, &place, &error), error);
    return heavens;
}

static double separation_deg(hz_sun a, hz_sun b) {
    return acos(fmin(hz_sin_deg(a.elevation_deg) * hz_sin_deg(b.elevation_deg) +
                         hz_cos_deg(a.elevation_deg) * hz_cos_deg(b.elevation_deg) *
                             hz_cos_deg(a.azimuth_deg - b.azimuth_deg),
                     1)) /
           HZ_RAD_PER_DEG;
}

// Bennett's formula, which is the inverse of the almanac's.
static double unrefracted_deg(double seen_deg) {
    return seen_deg - 1 / tan_deg(seen_deg + 7.31 / (seen_deg + 4.4)) / 60;
}

TEST(the_sun_is_where_nrel_has_it) {
    hz_place golden = {39.742476, -105.1786, 1830.14, 0};
    hz_heavens heavens;
    assert_true(hz_almanac(&heavens, unix_s_of(2452930.312847), &golden, NULL));
    assert_near(heavens.sun.azimuth_deg, 194.34024, 0.01);
    assert_near(90 - heavens.sun.elevation_deg, 50.11162, 0.005);
    assert_near(heavens.sun.radius_deg, 959.63 / 3600 / 0.9965423, 0.0001);
    assert_near(heavens.sidereal_deg, 318.51191 + golden.longitude_deg, 0.0005);

    golden.true_north_deg = 170;
    assert_true(hz_almanac(&heavens, unix_s_of(2452930.312847), &golden, NULL));
    assert_near(heavens.sun.azimuth_deg, 4.34024, 0.01);
    assert_near(heavens.pole_azimuth_deg, 170, 0);
}

TEST(the_orbits_give_examples_25a_and_47a) {
    const hz_ecliptic_place sun = hz_sun_orbit((2448908.5 - 2451545) / 36525);
    assert_near(remainder(sun.longitude_deg - (199.90988 - 0.00569), 360), 0, 0.0001);
    assert_near(sun.distance_km / 149597870.7, 0.99766, 0.00001);
    const hz_ecliptic_place moon = hz_moon_orbit((2448724.5 - 2451545) / 36525);
    assert_near(remainder(moon.longitude_deg - 133.162655, 360), 0, 0.002);
    assert_near(moon.latitude_deg, -3.229126, 0.002);
    assert_near(moon.distance_km, 368409.7, 20);
}

// From the north pole, elevation is declination less parallax, and the top of a disc is its north.
TEST(the_moon_has_the_place_and_phase_of_examples_47a_and_48a) {
    const double unix_s = unix_s_of(2448724.5) - 58.6; // the examples are in dynamical time
    const double right_ascension_deg = 134.688470;
    const double declination_deg = 13.768368;
    const hz_heavens polar = heavens_at(unix_s, 90, 0);
    const double polar_radius = 6356.752 / 368409.7;
    assert_near(
        unrefracted_deg(polar.moon.elevation_deg),
        atan_deg((hz_sin_deg(declination_deg) - polar_radius) / hz_cos_deg(declination_deg)),
        0.005);
    assert_near(remainder(polar.sidereal_deg + 180 - polar.moon.azimuth_deg, 360),
                right_ascension_deg, 0.005);
    assert_near(polar.moon_bright_limb_deg, 285.0, 0.5); // parallax turns it by 0.35

    const hz_heavens below =
        heavens_at(unix_s, declination_deg, right_ascension_deg - polar.sidereal_deg);
    assert_near(below.moon.elevation_deg, 90, 0.005);
    assert_near(below.moon_lit_share, 0.6786, 0.0005);
    assert_near(below.moon.radius_deg, 1737.4 / (368409.7 - 6377) / HZ_RAD_PER_DEG, 0.0001);
    assert_true(below.moon_phase > 0.25 && below.moon_phase < 0.5);
}

TEST(the_moon_covers_the_sun_at_the_eclipse_of_2017) {
    const hz_heavens greatest = heavens_at(1503339932, 36.967, -87.672); // 21 August, 18:25:32
    assert_near(separation_deg(greatest.sun, greatest.moon), 0, 0.012);
    assert_near(greatest.moon.radius_deg / greatest.sun.radius_deg, 1.0306, 0.002);
    assert_near(greatest.moon_lit_share, 0, 1e-6);
}

TEST(the_sun_circles_the_poles_at_a_solstice) {
    const double june_s = 1750473720; // 2025-06-21T02:42Z
    for (int32_t hour = -12; hour <= 12; hour++) {
        const double unix_s = june_s + 3600 * hour;
        assert_near(unrefracted_deg(heavens_at(unix_s, 90, 0).sun.elevation_deg), 23.436, 0.005);
        assert_near(heavens_at(unix_s, -90, 0).sun.elevation_deg, -23.44, 0.005);
        assert_true(heavens_at(unix_s, 69.65, 18.96).sun.elevation_deg > 3);
        for (int32_t side = -1; side <= 1; side += 2)
            assert_near(separation_deg(heavens_at(unix_s, 90 * side, 40).sun,
                                       heavens_at(unix_s, 89.999 * side, 40).sun),
                        0, 0.002);
        assert_near(
            separation_deg(heavens_at(unix_s, -17, 180).moon, heavens_at(unix_s, -17, -180).moon),
            0, 1e-5);
    }
}

TEST(a_setting_sun_only_sinks_and_never_jumps) {
    const double dusk_s = 1742490000; // 2025-03-20T17:00Z, on the equator
    double before_deg = heavens_at(dusk_s, 0, 0).sun.elevation_deg;
    for (int32_t seconds = 10; seconds < 7200; seconds += 10) {
        const double now_deg = heavens_at(dusk_s + seconds, 0, 0).sun.elevation_deg;
        assert_near((before_deg - now_deg) / (10.0 / 240), 1.05, 0.3);
        before_deg = now_deg;
    }
}

TEST(times_and_places_out_of_range_are_refused) {
    hz_heavens heavens;
    hz_error error;
    const double times_s[] = {NAN, -1.17e10, 1.37e10};
    for (int32_t i = 0; i < HZ_COUNT(times_s); i++) {
        assert_false(hz_almanac(&heavens, times_s[i], &(hz_place){0}, &error));
        assert_contains(error.message, "1600 to 2400");
    }
    assert_false(hz_almanac(&heavens, 0, &(hz_place){.latitude_deg = 90.1}, &error));
    assert_contains(error.message, "latitude");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_is_where_nrel_has_it),
        cmocka_unit_test(the_orbits_give_examples_25a_and_47a),
        cmocka_unit_test(the_moon_has_the_place_and_phase_of_examples_47a_and_48a),
        cmocka_unit_test(the_moon_covers_the_sun_at_the_eclipse_of_2017),
        cmocka_unit_test(the_sun_circles_the_poles_at_a_solstice),
        cmocka_unit_test(a_setting_sun_only_sinks_and_never_jumps),
        cmocka_unit_test(times_and_places_out_of_range_are_refused),
    };
    return cmocka_run_group_tests_name("almanac", tests, NULL, NULL);
}
