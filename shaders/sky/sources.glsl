// The light that reaches a place in the air: from the sun, the moon and the night sky.
#include "sky/air.glsl"

uniform sampler2D hz_transmittance_table;
uniform sampler2D hz_scattering_table; // in stops, since twilight fades tenfold in a few degrees
uniform vec3 hz_to_key;                // the light that casts shadows
uniform vec3 hz_to_fill;               // and the other one
uniform vec3 hz_key_illuminance;       // above the air
uniform vec3 hz_fill_illuminance;      // 0 where it is too weak to matter
uniform float hz_key_share;            // of its direct light that is used: 0 at the changeover
uniform float hz_night_gain;

const vec2 HZ_TRANSMITTANCE_SIZE = vec2(HZ_TRANSMITTANCE_COLUMNS, HZ_TRANSMITTANCE_ROWS);
const vec2 HZ_SCATTERING_SIZE = vec2(HZ_SCATTERING_COLUMNS, HZ_SCATTERING_ROWS);
const float HZ_DISC_RAD = 0.0047; // the planet's shadow is a ramp twice this wide
const float HZ_LOWEST_SCATTERING_RISE = -0.36;

// Airglow and faint stars at the zenith: 0.0002 cd/m2, where the sun's 128000 lux are 10. It is as
// blue as a dark sky looks.
const vec3 HZ_AIRGLOW = 1.6e-8 * vec3(0.62, 1.0, 2.1);

// The share of a light that gets there from space.
vec3 hz_transmittance(float altitude_km, float rise) {
    float lowest = hz_horizon_rise(altitude_km) - HZ_DISC_RAD;
    vec2 place =
        sqrt(vec2(max(rise - lowest, 0.0) / (1.0 - lowest), altitude_km / HZ_AIR_DEPTH_KM));
    return hz_read_table(hz_transmittance_table, HZ_TRANSMITTANCE_SIZE, place).rgb;
}

// A curve that gives twilight most of the columns.
float hz_scattering_place(float rise) {
    return rise / (0.5 + abs(rise));
}

// The mean radiance all around of light that has scattered, for an illuminance of 1.
vec3 hz_scattered(float altitude_km, float rise) {
    float first = hz_scattering_place(HZ_LOWEST_SCATTERING_RISE);
    vec2 place = vec2((hz_scattering_place(rise) - first) / (hz_scattering_place(1.0) - first),
                      sqrt(altitude_km / HZ_AIR_DEPTH_KM));
    return exp2(hz_read_table(hz_scattering_table, HZ_SCATTERING_SIZE, place).rgb);
}

// About what falls on level ground, for an illuminance of 1.
vec3 hz_on_level_ground(float altitude_km, float rise) {
    return hz_transmittance(altitude_km, rise) * max(rise, 0.0) +
           HZ_PI * hz_scattered(altitude_km, rise);
}

vec3 hz_ground_illuminance(float altitude_km, vec3 up) {
    return hz_key_illuminance * hz_on_level_ground(altitude_km, dot(up, hz_to_key)) +
           hz_fill_illuminance * hz_on_level_ground(altitude_km, dot(up, hz_to_fill)) +
           HZ_PI * HZ_AIRGLOW;
}

float hz_light_level() {
    return hz_luminance(hz_ground_illuminance(hz_camera_altitude_km, vec3(0.0, 1.0, 0.0)));
}

// What multiplies all light, in place of an eye that adapts to the dark. It grows more slowly than
// the light fades, so that the product still falls.
float hz_gain() {
    const float under_full_moon = 1.6e-5;
    const float at_dusk = 2e-4; // it dies away sooner above this, to leave the day alone
    float level = hz_light_level();
    float darkness = pow(under_full_moon / level, 0.66) * pow(1.0 + level / at_dusk, -0.18);
    return sqrt(1.0 + (hz_night_gain * hz_night_gain - 1.0) * darkness * darkness);
}

// Rayleigh's, and Cornette and Shanks's.
vec2 hz_air_phases(float cosine) {
    const float g = 0.72;
    float lobe = 1.0 + g * g - 2.0 * g * cosine;
    return 3.0 / (16.0 * HZ_PI) * (1.0 + cosine * cosine) *
           vec2(1.0, 2.0 * (1.0 - g * g) / ((2.0 + g * g) * lobe * sqrt(lobe)));
}

// A place along a ray. Under the planet's surface, the air is that of sea level.
struct hz_air {
    float altitude_km;
    vec3 up;
    vec2 density;
};

hz_air hz_air_along(float start_altitude_km, vec3 direction, float distance_km) {
    vec3 point = direction * distance_km + vec3(0.0, HZ_GROUND_KM + start_altitude_km, 0.0);
    float altitude_km = max(length(point) - HZ_GROUND_KM, 0.0);
    return hz_air(altitude_km, normalize(point), hz_air_density(altitude_km));
}

// What a kilometre of air sends along the ray: of the key light's beam, which shadows can stop, and
// of everything else.
struct hz_glow {
    vec3 beam, rest;
};

hz_glow hz_air_glow(hz_air air, vec3 direction) {
    float rise = dot(air.up, hz_to_key);
    vec3 around = hz_key_illuminance * hz_scattered(air.altitude_km, rise) + HZ_AIRGLOW;
    hz_glow glow =
        hz_glow(hz_air_scattering(air.density * hz_air_phases(dot(direction, hz_to_key))) *
                    hz_key_illuminance * hz_transmittance(air.altitude_km, rise),
                vec3(0.0));
    if (hz_fill_illuminance.g > 0.0) {
        rise = dot(air.up, hz_to_fill);
        around += hz_fill_illuminance * hz_scattered(air.altitude_km, rise);
        glow.rest = hz_air_scattering(air.density * hz_air_phases(dot(direction, hz_to_fill))) *
                    hz_fill_illuminance * hz_transmittance(air.altitude_km, rise);
    }
    glow.rest += hz_air_scattering(air.density) * around;
    return glow;
}
