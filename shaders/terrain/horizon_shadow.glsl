// Cast shadows from the horizons: one fetch, and four more along an edge that is seen close up.
#include "terrain/horizon.glsl"
#include "terrain/pixel.glsl"
#include "terrain/spline.glsl"

float hz_smooth_horizon_code() {
    hz_spline spline = hz_spline_at(hz_vertex);
    vec4 taps = (spline.corners + 0.5) * hz_map_size.zwzw;
    return mix(mix(hz_horizon_code(taps.xy, 0.0), hz_horizon_code(taps.zy, 0.0), spline.shares.x),
               mix(hz_horizon_code(taps.xw, 0.0), hz_horizon_code(taps.zw, 0.0), spline.shares.x),
               spline.shares.y);
}

// With `is_lit`, only what a lit picture needs.
float hz_cast_shadow(hz_point point, float level, bool is_lit) {
    float clearance = hz_light_code.x - hz_horizon_code(hz_map_uv(hz_vertex), level);
    float per_pixel = fwidth(clearance);
    float reach = 0.6 * per_pixel * exp2(-level) + 2.0 * hz_light_code.y; // within a cell or so
    float smoothness = min(-0.5 * level - 0.6, 3.0 - 3.0 * abs(clearance) / reach);
    if (smoothness > 0.0)
        clearance =
            mix(clearance, hz_light_code.x - hz_smooth_horizon_code(), min(smoothness, 1.0));
    // A penumbra narrower than a pixel would crawl.
    return hz_disc_share(clearance, max(hz_light_code.y, is_lit ? 0.5 * per_pixel : 0.0));
}
