// Eases the eye toward the meter's mean, in one pixel.
#include "common/kernel.glsl"
#include "post/block_mean.glsl"

uniform sampler2D source;
uniform sampler2D last_eye;
uniform vec2 easing; // the share of the way to go in this frame: toward bright, and toward dark
uniform float focus_share;
uniform float darkest_stops;
uniform float strength;

const float MIDDLE_GREY = 0.18;
const float DAY_STOPS = -1.0;
// Snow at noon. The eye makes up for all light beyond, so that a host may work in any unit.
const float DAZZLING_STOPS = 2.0;
const float TWILIGHT_STOPS = 3.0; // above the darkest: night vision starts here

// The stops that it is used to; its gain; how far it sees by night, 0 to 1.
void hz_kernel(vec2 place, inout vec4 eye, inout vec4 unused) {
    vec3 means = hz_block_mean(source, vec2(0.0));
    // The cap comes before the easing, or the eye would have to climb back out of a black screen.
    float goal = max(mix(means.x, means.y / means.z, focus_share), darkest_stops);
    float last = texelFetch(last_eye, ivec2(0), 0).x;
    float share = goal > last ? easing.x : easing.y;
    float stops = share < 1.0 ? mix(last, goal, share) : goal;
    float mood_stops = (1.0 - strength) * (min(stops, DAZZLING_STOPS) - DAY_STOPS);
    eye.xyz = vec3(stops, MIDDLE_GREY * exp2(mood_stops - stops),
                   1.0 - smoothstep(0.0, TWILIGHT_STOPS, stops - darkest_stops));
}
