// What the steps of a sweep share. terrain/sweep/gear.c fills it in, and bake/sweep/block.h
// explains the frame: rays run up a strip's rows, and a slope is in metres for each row.

// GLSL promises nothing of NaN. A void is a pit so deep that any weight of it shows.
const float hz_void_m = -1e30;
const float hz_lowest_m = -1e12; // and the lowest slope: whatever is below has met a void
const float hz_no_slope = -1e37;

struct hz_ray {
    vec2 heading; // east, south
    vec2 cells;   // east and south, that it passes for each row
    float shear, drop_m;
    int lag, first_line;
    ivec4 crossing_counts[HZ_LANES / 8]; // for each pair of rows in a band
};

// The offsets of an edge's two ends, and their weights over the distance, negated.
struct hz_crossing {
    ivec2 offsets;
    vec2 weights;
};

layout(std140) uniform hz_pass {
    hz_ray hz_rays[HZ_COURSE_DIRECTIONS];
    hz_crossing hz_crossings[HZ_COURSE_DIRECTIONS * HZ_COURSE_CROSSINGS];
};

uniform ivec4 hz_strip;  // first column and row, and their ends
uniform ivec4 hz_layout; // stride, halo, floats in a plane of slopes, and the columns' period
uniform ivec4 hz_frame;  // whether rows run across the map; their way; where row 0 lies; the width

// A column and a row of the sweep, on the map; and back.
ivec2 hz_to_map(ivec2 place) {
    place.y = hz_frame.z + hz_frame.y * place.y;
    return hz_frame.x != 0 ? place.yx : place;
}

ivec2 hz_to_sweep(ivec2 vertex) {
    ivec2 place = hz_frame.x != 0 ? vertex.yx : vertex;
    return ivec2(place.x, (place.y - hz_frame.z) * hz_frame.y);
}

// The planes are each direction's far slopes, and then each one's near slopes.
int hz_slope_index(int plane, ivec2 place) {
    return plane * hz_layout.z + (place.y - hz_strip.y) * hz_layout.x + place.x - hz_strip.x;
}

int hz_height_index(ivec2 place) {
    return (place.y - hz_strip.y + hz_layout.y) * hz_layout.x + place.x - hz_strip.x;
}
