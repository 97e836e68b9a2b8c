// Adds one strip of the light's disc to the running mean of traced visibility.
#include "terrain/pixel.glsl"
#include "terrain/trace.glsl"

uniform sampler2D hz_traced_sums;
uniform vec2 hz_strip; // its offset in radii, and its share of the mean

out vec2 sum;

void main() {
    float visibility = 0.5 + 0.5 * hz_strip_clearance(hz_vertex, hz_strip.x);
    if (hz_strip.y < 1.0)
        visibility =
            mix(texelFetch(hz_traced_sums, ivec2(gl_FragCoord.xy), 0).r, visibility, hz_strip.y);
    sum = vec2(visibility, log2(1.0 + length(hz_from_camera_m)));
    hz_cut_gaps(hz_vertex);
}
