// Cast shadows from a ray for each pixel, or from those that strip.frag has gathered.
#include "common/camera.glsl"
#include "terrain/horizon.glsl"
#include "terrain/pixel.glsl"
#include "terrain/trace.glsl"

uniform sampler2D hz_traced_sums;
uniform float hz_traced_share; // of the disc's strips that they hold

float hz_cast_shadow(hz_point point, float level, bool is_lit) {
    vec2 sum = vec2(0.0);
    float trust = 0.0;
    if (hz_traced_share > 0.0) {
        vec4 clip = hz_to_clip * vec4(point.from_camera_m, 1.0);
        ivec2 size = textureSize(hz_traced_sums, 0);
        ivec2 pixel = ivec2((0.5 + 0.5 * clip.xy / clip.w) * vec2(size));
        sum = texelFetch(hz_traced_sums, clamp(pixel, ivec2(0), size - 1), 0).rg;
        // At an outline, the pixel's centre may be on other ground.
        trust = abs(sum.y - log2(1.0 + length(point.from_camera_m))) < 0.05 ? hz_traced_share : 0.0;
    }
    vec3 to_light = vec3(sin(hz_disc.x), tan(hz_disc.y), -cos(hz_disc.x));
    if (trust == 1.0 || (is_lit && dot(point.normal, to_light) < -0.03))
        return sum.x * trust;
    return mix(hz_disc_share(hz_strip_clearance(hz_vertex, 0.0), 1.0), sum.x, trust);
}
