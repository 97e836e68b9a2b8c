// The terrain's shadow in the air, from the shadow heights of terrain/shadows/air_sweep.c.
#include "terrain/horizon.glsl"
#include "terrain/map.glsl"

uniform sampler2D hz_shadow_altitudes;
uniform sampler2D hz_shadow_distances;
uniform vec4 hz_air_blend; // metres for each channel, and at zero; how far they hold, 0 to 1
uniform vec4 hz_air_grid;  // one over its size; texels to a cell; metres to a step
uniform vec4 hz_light_ray; // its heading; its tangent, and its radius as a change in that
uniform float hz_light_above_level;

struct hz_shade_line {
    float altitude_m; // below which the column is shaded
    float distance_m; // to the ridge
};

vec2 hz_air_uv(vec2 vertex) {
    return (vertex * hz_air_grid.z + 0.5) * hz_air_grid.xy;
}

float hz_shade_altitude_m(vec2 uv) {
    return dot(textureLod(hz_shadow_altitudes, uv, 0.0).rg, hz_air_blend.xy) + hz_air_blend.z;
}

hz_shade_line hz_shade_over(vec2 vertex) {
    // Outside the map, a column has the shade of the place where its ray comes in.
    float outside_m = 0.0;
    if (vertex != hz_onto_map(vertex)) {
        vec2 pace = (hz_light_ray.xy + 1e-9) * hz_cell_m.zw;
        vec2 first_m = -vertex / pace;
        vec2 last_m = (hz_map_size.xy - 1.0 - vertex) / pace;
        vec2 enter_m = min(first_m, last_m);
        vec2 leave_m = max(first_m, last_m);
        outside_m = max(max(enter_m.x, enter_m.y), 0.0);
        if (outside_m > min(leave_m.x, leave_m.y))
            return hz_shade_line(-1e9, 1.0);
        vertex += outside_m * pace;
    }
    vec2 uv = hz_air_uv(vertex);
    float steps = exp2(textureLod(hz_shadow_distances, uv, 0.0).r * (255.0 / HZ_DISTANCE_CODES));
    return hz_shade_line(hz_shade_altitude_m(uv) - outside_m * hz_light_ray.z,
                         steps * hz_air_grid.w + outside_m);
}

// The penumbra widens with the distance from the ridge.
float hz_share_above(hz_shade_line shade, float height_m) {
    return hz_disc_share(height_m - shade.altitude_m, max(shade.distance_m * hz_light_ray.w, 1e-3));
}
