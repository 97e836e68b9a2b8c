// The sky and the sun's disc.
#include "common/camera.glsl"
#include "sky/atmosphere.glsl"

in vec2 uv;
out vec4 colour;

void main() {
    vec3 direction = hz_ray_direction(uv * 2.0 - 1.0);

    float altitude_km = hz_altitude_km(hz_camera_altitude_m);
    float pixel_rad = max(length(fwidth(direction)), 1e-6);
    float radius_rad = max(hz_sun_radius_rad, pixel_rad);
    float covered =
        clamp(0.5 + (radius_rad - distance(direction, hz_to_sun)) / pixel_rad, 0.0, 1.0);
    covered *= step(hz_horizon_rise(altitude_km), direction.y);
    vec3 disc = hz_sunlight(altitude_km, direction.y) / (HZ_PI * radius_rad * radius_rad);
    // The disc dims as a whole to fit a half float, and so keeps its colour.
    disc *= min(1.0, 0.5 * HZ_BRIGHTEST / max(disc.r, 1.0));
    // The planet beyond the map is only a backdrop, so it fades in from the horizon's haze.
    float horizon = hz_horizon_rise(altitude_km);
    vec3 haze = hz_sky_radiance(vec3(direction.x, horizon + 0.002, direction.z));
    float backdrop =
        direction.y < horizon ? 0.9 * (1.0 - exp(14.0 * (direction.y - horizon))) : 1.0;
    colour = vec4(mix(haze, hz_sky_radiance(direction), backdrop) + disc * covered, 1.0);
}
