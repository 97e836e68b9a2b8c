// What the passes that draw the sky's tables share.
#include "common/kernel.glsl"
#include "sky/path.glsl"
#include "sky/sources.glsl"

vec2 table_place(vec2 texel, vec2 size) {
    return (texel - 0.5) / (size - 1.0);
}

vec3 extinction_per_km(hz_air air) {
    return hz_air_extinction(air.density) + hz_ozone_absorption(air.altitude_km);
}
