// What lamps and things on the ground do to the light: see terrain/parts.h.
#include "terrain/map.glsl"

#include "the cover"
#include "the lamps"

#if !HZ_HAS_LAMPS
// What a white, matte surface sends back.
vec3 hz_lamp_light(vec3 from_camera_m, vec3 normal) {
    return vec3(0.0);
}
#endif

#if !HZ_HAS_COVER
// The shares of direct light and of sky light that get past the things on the ground.
vec2 hz_uncovered(vec3 from_camera_m) {
    return vec2(1.0);
}
#endif
