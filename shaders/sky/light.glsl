// The light that falls on whatever is drawn: a sky's if HZ_HAS_SKY, or else the host's own.
#include "common/colour.glsl" // a file comes in only once, so it must not be under the #if

uniform vec3 hz_to_light; // the one that casts shadows
uniform float hz_light_radius_rad;

#if HZ_HAS_SKY
#include "sky/atmosphere.glsl"
#else
uniform vec3 hz_host_direct;
uniform vec3 hz_host_ambient;

// What a white, matte surface that faces the light sends back.
vec3 hz_direct_light(float altitude_m) {
    return hz_host_direct;
}

// Without the discs of sun and moon.
vec3 hz_sky_radiance(vec3 direction) {
    return hz_host_ambient;
}

// The mean radiance of the sky above level that a surface faces, weighted by the cosine.
vec3 hz_ambient_light(vec3 normal) {
    return hz_host_ambient;
}

// Light from a point, as it reaches the camera.
vec3 hz_through_haze(vec3 light, vec3 from_camera_m) {
    return light;
}
#endif
