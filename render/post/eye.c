#include "render/post/eye.h"

#include <math.h>

// Two reductions by a block take the grid to one pixel.
#define HZ_METER_BLOCK 8
#define HZ_METER_SIDE (HZ_METER_BLOCK * HZ_METER_BLOCK)

bool hz_eye_init(hz_eye *eye, const hz_context *context, hz_error *error) {
    const hz_source_recipe recipe = {.defines = HZ_GLSL_DEFINE(HZ_METER_BLOCK)
                                         HZ_GLSL_DEFINE(HZ_METER_SIDE)};
    return hz_kernel_build(&eye->meter, context, "post/meter.glsl", &recipe, error) &&
           hz_kernel_build(&eye->reduce, context, "post/reduce.glsl", &recipe, error) &&
           hz_kernel_build(&eye->adapt, context, "post/adapt.glsl", &recipe, error) &&
           hz_target_fit(context, &eye->grid, GL_RGBA32F, HZ_METER_SIDE, HZ_METER_SIDE, error) &&
           hz_target_fit(context, &eye->blocks, GL_RGBA32F, HZ_METER_BLOCK, HZ_METER_BLOCK,
                         error) &&
           hz_target_fit(context, &eye->states[0], GL_RGBA32F, 1, 1, error) &&
           hz_target_fit(context, &eye->states[1], GL_RGBA32F, 1, 1, error);
}

void hz_eye_release(hz_eye *eye, const hz_context *context) {
    hz_kernel_release(&eye->meter, context);
    hz_kernel_release(&eye->reduce, context);
    hz_kernel_release(&eye->adapt, context);
    hz_target_release(context, &eye->grid);
    hz_target_release(context, &eye->blocks);
    hz_target_release(context, &eye->states[0]);
    hz_target_release(context, &eye->states[1]);
}

// Exponential decay, so that two short frames go as far as one long one.
static double easing(const hz_eye *eye, float elapsed_s, float time_constant_s) {
    return eye->has_adapted && time_constant_s > 0 ? -expm1(-fmax(elapsed_s, 0) / time_constant_s)
                                                   : 1;
}

void hz_eye_adapt(hz_eye *eye, hz_context *context, hz_picture seen, const hz_adaptation *settings,
                  float elapsed_s) {
    const double black_share = 1.0 / 16; // of the darkest mean
    const double per_height = 1 / fmax(settings->focus_radius, 1.0 / HZ_METER_SIDE);
    hz_use_program(context, eye->meter.program);
    hz_set_filtered(context, "source", seen.texture);
    hz_set_float(context, "black", settings->darkest_mean * black_share);
    hz_set_vec2(context, "focus", settings->focus[0], settings->focus[1]);
    hz_set_vec2(context, "to_focus_radii", per_height * seen.width / seen.height, per_height);
    hz_kernel_run(&eye->meter, context, &eye->grid, NULL);

    hz_use_program(context, eye->reduce.program);
    hz_set_filtered(context, "source", eye->grid.texture);
    hz_kernel_run(&eye->reduce, context, &eye->blocks, NULL);

    const hz_target last = eye->states[0];
    eye->states[0] = eye->states[1];
    eye->states[1] = last;
    hz_use_program(context, eye->adapt.program);
    hz_set_filtered(context, "source", eye->blocks.texture);
    hz_set_filtered(context, "last_eye", last.texture);
    hz_set_vec2(context, "easing", easing(eye, elapsed_s, settings->to_bright_s),
                easing(eye, elapsed_s, settings->to_dark_s));
    hz_set_float(context, "focus_share", settings->focus_share);
    hz_set_float(context, "darkest_stops", log2f(settings->darkest_mean));
    hz_set_float(context, "strength", settings->strength);
    hz_kernel_run(&eye->adapt, context, &eye->states[0], NULL);
}

hz_exposure hz_eye_exposure(const hz_eye *eye, const hz_post_settings *settings) {
    return (hz_exposure){settings->adaptation.is_on ? eye->states[0].texture : 0,
                         exp2f(settings->exposure_stops)};
}

hz_exposure hz_eye_gain(const hz_eye *eye, const hz_post_settings *settings) {
    const hz_exposure whole = hz_eye_exposure(eye, settings);
    return whole.eye_texture ? (hz_exposure){whole.eye_texture, 1} : whole;
}
