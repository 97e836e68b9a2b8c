// The near ground: follows each vertex's own ray as far as the hulls. A thread takes a few
// vertices in a pair of rows, which share their crossings.
#include "sweep/strip.glsl"

layout(local_size_x = HZ_NEAR_LANES, local_size_y = HZ_BAND_PAIRS) in;

layout(std430, binding = HZ_HEIGHTS) readonly restrict buffer heights_block {
    float heights_m[];
};
layout(std430, binding = HZ_SLOPES) writeonly restrict buffer slopes_block {
    float slopes[];
};

uniform ivec4 hz_corner; // a column, and the first row of a band

const int vertices = 2 * HZ_NEAR_RUN;

int offset_of(int vertex) {
    return vertex / HZ_NEAR_RUN * hz_layout.x + vertex % HZ_NEAR_RUN * HZ_NEAR_LANES;
}

void main() {
    int direction = int(gl_WorkGroupID.z);
    if (hz_rays[direction].lag == 0)
        return;
    int pair = int(gl_LocalInvocationID.y);
    ivec2 place = hz_corner.xy + ivec2(gl_WorkGroupID.x * uint(HZ_NEAR_LANES * HZ_NEAR_RUN) +
                                           gl_LocalInvocationID.x,
                                       2u * gl_GlobalInvocationID.y);
    int own = hz_height_index(place),
        result = hz_slope_index(int(gl_NumWorkGroups.z) + direction, place);
    float own_m[vertices], best[vertices];
    for (int i = 0; i < vertices; i++) {
        own_m[i] = heights_m[own + offset_of(i)];
        best[i] = hz_no_slope;
    }
    int first = direction * HZ_COURSE_CROSSINGS;
    int end = first + hz_rays[direction].crossing_counts[pair / 4][pair % 4];
    float drop_m = hz_rays[direction].drop_m;
    for (int k = first; k < end; k++) {
        ivec2 ends = own + hz_crossings[k].offsets;
        vec2 weights = hz_crossings[k].weights;
        float fall = drop_m / (weights.x + weights.y);
        for (int i = 0; i < vertices; i++) {
            vec2 below_m =
                own_m[i] - vec2(heights_m[ends.x + offset_of(i)], heights_m[ends.y + offset_of(i)]);
            best[i] = max(best[i], below_m.x * weights.x + (below_m.y * weights.y + fall));
        }
    }
    for (int i = 0; i < vertices; i++)
        slopes[result + offset_of(i)] = best[i];
}
