// Calls all of a style, so that any mistake shows before the style is used. It never draws.
#include "style/style.glsl"

uniform hz_water_look hz_trial_water;
uniform hz_pixel hz_trial_pixel;
out vec3 hz_trial_colour;

void main() {
    hz_trial_colour = hz_grade(hz_shade(hz_trial_water.body) + hz_shade_water(hz_trial_water) +
                               hz_shade_pixel(hz_trial_pixel));
}
