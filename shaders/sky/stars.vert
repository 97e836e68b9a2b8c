// A triangle for each star. They are made up, with the real sky's numbers at each magnitude.
#include "common/camera.glsl"
#include "sky/celestial.glsl"
#include "sky/view.glsl"

uniform float star_gain;
uniform vec4 moon; // its direction, and its radius
uniform vec2 viewport_pixels;
uniform float pixel_rad; // in the middle of the picture

out vec2 offset; // from the star, in standard deviations
flat out vec3 peak;

const float REACH = 3.6; // in standard deviations

void main() {
    uint star = uint(gl_VertexID / 3);
    vec3 chance = hz_random(uvec3(star, 7u, 19u));
    // Each magnitude has about three times as many as the one before, and fainter ones crowd the
    // galaxy's plane.
    float magnitude = 2.0 * log(float(star) + 1.0) / log(10.0) - 1.3;
    float height = 2.0 * chance.x - 1.0;
    height *= mix(1.0, height * height, 0.1 * max(magnitude, 0.0));
    float turn = 2.0 * HZ_PI * chance.y;
    vec3 direction = hz_from_equatorial * HZ_GALAXY *
                     vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - height * height), height);

    // Stars are raised less than the rest of a dark night, or all of them would burn out. Magnitude
    // 0 is 26.74 fainter than the sun.
    float seen = hz_read_view(direction).a;
    float illuminance = 2e-10 * pow(10.0, -0.4 * magnitude) * star_gain * seen *
                        pow(1.0 + seen, -0.75) * step(moon.w, distance(direction, moon.xyz));
    // A Gaussian this wide sums to the same wherever it falls among the pixels. Coarse pixels
    // dilute a star less than they would in a camera, so that a small picture has stars too.
    float sigma_pixels = 0.65 * max(viewport_pixels.y / 1080.0, 1.0);
    float spread_sr = 2.0 * HZ_PI * 2.5e-4 * max(sigma_pixels * pixel_rad, 2.5e-4);
    peak = mix(vec3(0.75, 0.98, 1.5), vec3(1.3, 0.97, 0.62), chance.z * chance.z) * illuminance /
           spread_sr;

    float corner = 2.0 * HZ_PI / 3.0 * float(gl_VertexID % 3);
    offset = 2.0 * REACH * vec2(cos(corner), sin(corner));
    vec4 clip = hz_to_clip * vec4(direction, 0.0);
    vec2 device = clip.xy / clip.w + 2.0 * offset * sigma_pixels / viewport_pixels;
    bool shows = clip.w > 0.01 && illuminance > 0.0;
    gl_Position = vec4(shows ? device : vec2(2.0), hz_far_clip_depth, 1.0);
}
