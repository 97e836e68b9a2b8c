// Lays a strip's heights out as its rays see them, with its halo and one row more.
#include "sweep/strip.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

layout(std430, binding = HZ_GROUND) readonly buffer ground_block {
    uint ground[];
};
layout(std430, binding = HZ_HEIGHTS) writeonly buffer heights_block {
    float heights_m[];
};

uniform ivec4 hz_window;  // the rectangle of the map that `ground` holds
uniform ivec4 hz_periods; // of its columns and rows, or zeroes

int wrapped(int value, int period) {
    return value < 0 ? period - 1 - (-1 - value) % period : value % period;
}

void main() {
    ivec2 place = hz_strip.xy + ivec2(gl_GlobalInvocationID.xy) - ivec2(0, hz_layout.y);
    if (place.x >= hz_strip.z || place.y > hz_strip.w)
        return;
    ivec2 vertex = hz_to_map(place);
    if (hz_periods.x > 0)
        vertex = ivec2(wrapped(vertex.x, hz_periods.x), wrapped(vertex.y, hz_periods.y));
    vertex -= hz_window.xy;
    // Rays on a map that wraps still end, at the sweep's row 0.
    bool is_there = place.y >= 0 && all(lessThan(uvec2(vertex), uvec2(hz_window.zw)));
    uint bits = is_there ? ground[vertex.y * hz_window.z + vertex.x] : ~0u;
    heights_m[hz_height_index(place)] =
        (bits & 0x7FFFFFFFu) > 0x7F800000u ? hz_void_m : uintBitsToFloat(bits);
}
