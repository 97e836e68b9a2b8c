// Cast shadows from the horizons: one fetch, and four more along an edge that is seen close up.
#include "terrain/horizon.glsl"
#include "terrain/pixel.glsl"

// Bilinear filtering shows the cells as corners in every shadow's edge. A quadratic B-spline has
// none, and is the plain mean of four bilinear taps that are the right way apart.
float hz_smooth_horizon_code() {
    vec2 share = fract(hz_vertex);
    vec2 apart = share * (share - 1.0) + 0.5;
    vec4 taps = hz_vertex.xyxy + vec4(-apart, apart);
    return 0.25 * (hz_horizon_code(taps.xy, 0.0) + hz_horizon_code(taps.zy, 0.0) +
                   hz_horizon_code(taps.xw, 0.0) + hz_horizon_code(taps.zw, 0.0));
}

// With `is_lit`, only what a lit picture needs.
float hz_cast_shadow(hz_point point, float level, bool is_lit) {
    float clearance = hz_light_code.x - hz_horizon_code(hz_vertex, level);
    float per_pixel = fwidth(clearance);
    float reach = 0.4 * per_pixel * exp2(-level) + hz_light_code.y; // within half a cell or so
    if (abs(clearance) < reach && level < -2.5)
        clearance = mix(clearance, hz_light_code.x - hz_smooth_horizon_code(),
                        min(min(-2.5 - level, 3.0 - 3.0 * abs(clearance) / reach), 1.0));
    // A penumbra narrower than a pixel would crawl.
    return hz_disc_share(clearance, max(hz_light_code.y, is_lit ? 0.5 * per_pixel : 0.0));
}
