// The far ground: each vertex's steepest slope to the upper convex hull of its nearest line.
//
// This is the method of bake/simd/block_kernel.h, over the same points. A thread takes one line
// down a strip, with a whole band in its registers. That gives it 32 slopes to work on at once,
// and it shares no hull with another.
#include "sweep/strip.glsl"

layout(local_size_x = HZ_GROUP_LINES) in;

layout(std430, binding = HZ_HEIGHTS) readonly restrict buffer heights_block {
    float heights_m[];
};
layout(std430, binding = HZ_SLOPES) writeonly restrict buffer slopes_block {
    float slopes[];
};
// For each row of each direction, from a line's name: the columns of its nearest vertex and of one
// that it passes `lag` rows back; the step to the other, and the bits of that one's share.
layout(std430, binding = HZ_DRIFTS) readonly restrict buffer drifts_block {
    ivec4 drifts[];
};
// A point's row, its height, and its slope back to the entry below.
layout(std430, binding = HZ_HULLS) restrict buffer hulls_block {
    vec4 hulls[];
};
layout(std430, binding = HZ_TOPS) restrict buffer tops_block {
    int has_overflowed;
    int tops[];
};

uniform ivec4 hz_lines[HZ_COURSE_DIRECTIONS]; // first and end; the same of the strip before
uniform ivec4 hz_ring; // places for each direction; the first in `hulls`; capacity; rows of drifts

int direction, line, lag;
float drop_m;
int hull_start, top;

// For each row of a band: the line's own point, and the vertex `lag` rows on. Curvature is a shear:
// both are lowered by drop * row^2, with rows counted from the band.
vec2 own_m[HZ_LANES], best[HZ_LANES];
float points_m[HZ_LANES];

// Where the map wraps, a column may lie in its second period.
int column_at(int drift) {
    return int(min(uint(line + drift), uint(line + drift - hz_layout.w)));
}

// The strip's part of the drifts, which every thread needs before it can fetch anything.
shared ivec4 strip_drifts[HZ_MOST_LEG_ROWS];

// All the fetches go out before anything waits for one.
void sample_band(int first_row) {
    vec3 fetched_m[HZ_LANES]; // on both sides of the line, and at the vertex
    float shares[HZ_LANES];
    for (int i = 0; i < HZ_LANES; i++) {
        ivec4 drift = strip_drifts[first_row - hz_strip.y + i];
        int left = hz_height_index(ivec2(column_at(drift.y), first_row + i - lag));
        int vertex = hz_height_index(ivec2(column_at(drift.x), first_row + i));
        fetched_m[i] = vec3(heights_m[left], heights_m[left + drift.z], heights_m[vertex]);
        shares[i] = intBitsToFloat(drift.w);
    }
    for (int i = 0; i < HZ_LANES; i++) {
        vec3 near_m = fetched_m[i];
        bool is_void = min(near_m.x, near_m.y) < hz_lowest_m;
        points_m[i] = is_void ? hz_void_m : near_m.x + (near_m.y - near_m.x) * shares[i];
        vec2 rows = vec2(i, i + lag);
        own_m[i] = vec2(points_m[i], near_m.z) - drop_m * rows * rows;
        best[i] = vec2(is_void ? -hz_no_slope : hz_no_slope, hz_no_slope);
    }
}

void look_within_band() {
    for (int back = 1; back < HZ_LANES; back++)
        for (int i = 0; i < HZ_LANES; i++)
            if (i >= back)
                best[i].x =
                    max(best[i].x, (own_m[max(i - back, 0)].x - own_m[i].x) * (1.0 / float(back)));
}

vec4 entry_below(int count) {
    return hulls[hull_start + max(count - 1, 0)];
}

void look_at(vec4 entry, float first_row) {
    float back = first_row - entry.x;
    float height_m = entry.y - drop_m * back * back;
    vec2 nearest = back + vec2(0, lag);
    for (int i = 0; i < HZ_LANES; i++) {
        vec2 distances = nearest + float(i);
        best[i] = max(best[i], (height_m - own_m[i]) / distances);
    }
}

// Goes down the hull two entries at a time. Nothing below an entry rises above its back edge, which
// ends the walk; the entries that the points see past come off the hull.
void walk(vec4 upper, vec4 lower, float first_row, float tilt) {
    for (int left = top; left > 0; left -= 2) {
        vec4 next_upper = entry_below(left - 2), next_lower = entry_below(left - 3);
        look_at(upper, first_row);
        look_at(lower, first_row);
        vec2 lowest = best[0];
        for (int i = 1; i < HZ_LANES; i++)
            lowest = min(lowest, best[i]);
        lowest += tilt;
        top -= int(lowest.x <= upper.z) + int(lowest.x <= lower.z);
        if (min(lowest.x, lowest.y) > lower.z)
            break;
        upper = next_upper;
        lower = next_lower;
    }
}

// A point stays on the hull exactly while its slope is below that of every later one.
void grow(float first_row, float tilt) {
    bool stays[HZ_LANES];
    float lowest = -hz_no_slope;
    for (int i = HZ_LANES - 1; i >= 0; i--) {
        stays[i] = best[i].x < lowest;
        lowest = min(lowest, best[i].x);
    }
    if (top + HZ_LANES > hz_ring.z) {
        has_overflowed = 1;
        top = 0;
    }
    for (int i = 0; i < HZ_LANES; i++)
        if (stays[i])
            hulls[hull_start + top++] =
                vec4(first_row + float(i), points_m[i], best[i].x + tilt, 0.0);
}

// The rows of the strip, in whole bands, outside which some lines are all off the map.
ivec2 rows_on_map(int first_line) {
    float shear = hz_rays[direction].shear;
    if (hz_layout.w > 0 || abs(shear) < 1e-3)
        return hz_strip.yw;
    vec2 ends = vec2(first_line + HZ_STEP_LINES + 1, first_line - hz_frame.w - 1) / shear;
    ivec2 rows = ivec2(min(ends.x, ends.y), max(ends.x, ends.y)) + ivec2(-2, lag + HZ_LANES + 2);
    return clamp(rows, hz_strip.y, hz_strip.w) & -HZ_LANES;
}

void store_band(int first_row) {
    for (int i = 0; i < HZ_LANES; i++) {
        int column = column_at(strip_drifts[first_row - hz_strip.y + i].x);
        slopes[hz_slope_index(direction, ivec2(column, first_row + i))] =
            (lag > 0 ? best[i].y : best[i].x) - 2.0 * drop_m * float(i + lag);
    }
}

void main() {
    int place = hz_ring.y + int(gl_WorkGroupID.x);
    int lane = int(gl_LocalInvocationID.x);
    direction = place / hz_ring.x;
    for (int row = hz_strip.y + lane; row < hz_strip.w; row += HZ_GROUP_LINES)
        strip_drifts[row - hz_strip.y] = drifts[direction * hz_ring.w + row];
    memoryBarrierShared();
    barrier();

    // A group keeps its place in the ring for as long as it lives.
    ivec4 lines = hz_lines[direction];
    int first_group = max(lines.x - hz_rays[direction].first_line, 0) / HZ_GROUP_LINES;
    int group = first_group + (place + hz_ring.x - first_group % hz_ring.x) % hz_ring.x;
    line = hz_rays[direction].first_line + group * HZ_GROUP_LINES + lane;
    if (line < lines.x || line >= lines.y)
        return;
    lag = hz_rays[direction].lag;
    drop_m = hz_rays[direction].drop_m;
    hull_start = int(gl_GlobalInvocationID.x) * hz_ring.z;
    top = line >= lines.z && line < lines.w ? tops[place * HZ_GROUP_LINES + lane] : 0;

    ivec2 rows = rows_on_map(line - lane % HZ_STEP_LINES);
    for (int first_row = rows.x; first_row < rows.y; first_row += HZ_LANES) {
        vec4 upper = entry_below(top), lower = entry_below(top - 1);
        float tilt = 2.0 * drop_m * float(first_row);
        sample_band(first_row);
        look_within_band();
        walk(upper, lower, float(first_row), tilt);
        grow(float(first_row), tilt);
        store_band(first_row);
    }
    tops[place * HZ_GROUP_LINES + lane] = top;
}
