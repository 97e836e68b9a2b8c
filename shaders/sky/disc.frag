// The discs of the sun and the moon, which add to the sky in front of them.
#include "sky/celestial.glsl"
#include "sky/sources.glsl"

uniform vec4 sun;
uniform vec4 moon;
uniform float sun_illuminance;

in vec2 offset;
flat in mat3 axes;
flat in float radius_rad;
flat in int is_moon;
out vec4 colour;

// The larger seas: where each lies on the disc, and its radius.
const vec3 SEAS[13] = vec3[](
    vec3(-0.24, 0.55, 0.27), vec3(0.27, 0.46, 0.18), vec3(0.5, 0.15, 0.21), vec3(0.82, 0.29, 0.12),
    vec3(0.76, -0.14, 0.15), vec3(0.55, -0.26, 0.1), vec3(-0.27, -0.35, 0.18),
    vec3(-0.57, -0.41, 0.11), vec3(-0.72, 0.36, 0.26), vec3(-0.72, 0.02, 0.25),
    vec3(-0.4, -0.06, 0.18), vec3(0.04, 0.23, 0.1), vec3(-0.02, 0.84, 0.09));

float moon_albedo(vec3 normal) {
    float rough = hz_mottle(7.0 * normal);
    float sea = 0.0;
    for (int i = 0; i < SEAS.length(); i++) {
        vec2 away = (normal.xy - SEAS[i].xy) / SEAS[i].z;
        sea += exp(-dot(away, away));
    }
    vec2 from_tycho = (normal.xy - vec2(-0.14, -0.68)) / 0.14;
    return mix(1.15, 0.55, smoothstep(0.15, 0.8, sea * (1.0 + 0.6 * rough))) *
               (1.0 + 0.16 * hz_mottle(19.0 * normal)) +
           0.3 * exp(-dot(from_tycho, from_tycho));
}

vec3 normal_at(vec2 place) {
    return vec3(place, sqrt(max(1.0 - dot(place, place), 1e-6)));
}

// The law of Lommel and Seeliger, under which a full moon is evenly bright. It is sampled all over
// the pixel, since a crescent can be thinner than one.
vec3 moon_radiance(vec2 across, vec2 up) {
    const float full = 0.39; // its illuminance over its solid angle
    const int side = 4;
    vec3 to_sun = sun.xyz * axes;
    float earthshine = 0.006 * (1.0 - to_sun.z);
    float sum = 0.0;
    for (int i = 0; i < side * side; i++) {
        vec2 shift = (vec2(i % side, i / side) + 0.5) / float(side) - 0.5;
        vec2 place = offset + shift.x * across + shift.y * up;
        vec3 normal = normal_at(place);
        float lit = max(dot(normal, to_sun), 0.0);
        sum += step(dot(place, place), 1.0) * (2.0 * lit / (lit + normal.z) + earthshine);
    }
    // An eye that looks at the moon sees its face, so the disc stays within reach of the scene.
    float gain = hz_gain();
    float brightest = (0.06 + 2.0 * hz_light_level() * gain) / (0.65 + 0.35 * to_sun.z);
    float spread = moon.w * moon.w / (radius_rad * radius_rad);
    return vec3(min(full * gain, brightest) * spread * moon_albedo(normal_at(offset)) * sum /
                float(side * side));
}

// Limb darkening as a power of the cosine (Hestroffer and Magnan 1998).
vec3 sun_radiance(float pixel) {
    const vec3 powers = vec3(0.43, 0.51, 0.63);
    float covered = clamp(0.5 + (1.0 - length(offset)) / pixel, 0.0, 1.0);
    vec2 inside = offset * min(1.0, (1.0 - 0.25 * pixel) / max(length(offset), 1e-6));
    return covered * (1.0 + 0.5 * powers) * pow(vec3(normal_at(inside).z), powers);
}

vec3 seen_through_air(float rise) {
    float risen = hz_horizon_rise(hz_camera_altitude_km) + HZ_DISC_RAD;
    return hz_transmittance(hz_camera_altitude_km, max(rise, risen));
}

void main() {
    vec2 across = dFdx(offset);
    vec2 up = dFdy(offset);
    float pixel = 0.5 * (length(across) + length(up));
    float rise = normalize(axes * vec3(offset * radius_rad, -1.0)).y;
    float over_horizon = (rise - hz_horizon_rise(hz_camera_altitude_km)) / (pixel * radius_rad);
    vec3 light = seen_through_air(rise) * clamp(0.5 + over_horizon, 0.0, 1.0);
    if (is_moon == 1) {
        light *= moon_radiance(across, up);
    } else {
        // The disc dims as a whole to fit a half float, and so keeps its colour.
        float mean = sun_illuminance * hz_gain() / (HZ_PI * radius_rad * radius_rad);
        float room = 0.5 * HZ_BRIGHTEST / max(seen_through_air(sun.y + radius_rad).r, 1e-9);
        light *= sun_radiance(pixel) * min(mean, room);
    }
    colour = vec4(light, 0.0);
}
