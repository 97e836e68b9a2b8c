#include "render/sky/heavens.h"

// From 30 km up the sun has set by then, and twilight is still ten times a full moon's light.
static const double changeover_deg = -6;

static double phase_angle_deg(const hz_heavens *heavens) {
    vec3 to_sun;
    vec3 to_moon;
    hz_direction_to(&heavens->sun, to_sun);
    hz_direction_to(&heavens->moon, to_moon);
    return 180 - glm_vec3_angle(to_sun, to_moon) / HZ_RAD_PER_DEG;
}

hz_heavens hz_heavens_of_sun(const hz_sun *sun) {
    const double lead_deg = 12; // the moon is up by sunset
    hz_heavens heavens = {.sun = *sun,
                          .moon = {sun->azimuth_deg + 180,
                                   lead_deg - sun->elevation_deg * (90 - lead_deg) / 90,
                                   HZ_SUN_RADIUS_DEG},
                          .pole_elevation_deg = 45,
                          .sidereal_deg = sun->azimuth_deg};
    const double phase_deg = phase_angle_deg(&heavens);
    heavens.moon_phase = 0.5 - phase_deg / 360;
    heavens.moon_lit_share = (1 + cos(phase_deg * HZ_RAD_PER_DEG)) / 2;
    return heavens;
}

static bool is_moon_key(const hz_heavens *heavens) {
    return heavens->sun.elevation_deg < changeover_deg;
}

hz_sun hz_key_light(const hz_heavens *heavens) {
    return is_moon_key(heavens) ? heavens->moon : heavens->sun;
}

static bool check_body(const hz_sun *body, const char *name, hz_error *error) {
    return (isfinite(body->azimuth_deg) && fabs(body->elevation_deg) <= 90 &&
            body->radius_deg >= 0 && body->radius_deg <= 45) ||
           HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                   "the %s needs a finite azimuth, an elevation from -90 to 90 and a radius from 0 "
                   "to 45",
                   name);
}

bool hz_heavens_check(const hz_heavens *heavens, hz_error *error) {
    return check_body(&heavens->sun, "sun", error) && check_body(&heavens->moon, "moon", error) &&
           (isfinite(heavens->pole_azimuth_deg + heavens->pole_elevation_deg +
                     heavens->sidereal_deg) ||
            HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the stars' pole or sidereal angle is not finite"));
}

// The moon's magnitude is that of Krisciunas and Schaefer (1991), and the sun's is -26.74.
static double moon_illuminance(const hz_heavens *heavens) {
    const double phase_deg = phase_angle_deg(heavens);
    const double magnitude = -12.73 + 0.026 * phase_deg + 4e-9 * pow(phase_deg, 4);
    return HZ_SUN_ILLUMINANCE * pow(10, -0.4 * (magnitude + 26.74));
}

hz_beams hz_beams_of(const hz_heavens *heavens) {
    // Moonlight is a little redder than sunlight, but looks blue to eyes that are used to the dark.
    vec3 moon_colour = {0.72F, 1.02F, 1.6F};
    const double sun_deg = heavens->sun.elevation_deg;
    const bool is_day = sun_deg > -2;    // the moon adds under 0.1%
    const bool is_night = sun_deg < -21; // no sunlit air is in sight
    const double fade_deg = 1.5;
    hz_beam sun;
    hz_beam moon;
    hz_direction_to(&heavens->sun, sun.direction);
    hz_direction_to(&heavens->moon, moon.direction);
    glm_vec3_fill(sun.illuminance, is_night ? 0 : (float)HZ_SUN_ILLUMINANCE);
    glm_vec3_scale(moon_colour, is_day ? 0 : (float)moon_illuminance(heavens), moon.illuminance);
    const float share = glm_smoothstep(0, 1, (float)(fabs(sun_deg - changeover_deg) / fade_deg));
    return is_moon_key(heavens) ? (hz_beams){moon, sun, share} : (hz_beams){sun, moon, share};
}

void hz_star_axes(const hz_heavens *heavens, mat3 to_world) {
    float *pole = to_world[2];
    hz_direction_of(heavens->pole_azimuth_deg, heavens->pole_elevation_deg, pole);
    // The equator crosses the meridian a quarter turn past the pole. The equinox has since moved
    // west.
    hz_direction_of(heavens->pole_azimuth_deg, heavens->pole_elevation_deg + 90, to_world[0]);
    glm_vec3_rotate(to_world[0], glm_rad((float)-remainder(heavens->sidereal_deg, 360)), pole);
    glm_vec3_cross(pole, to_world[0], to_world[1]);
}
