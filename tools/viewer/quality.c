#include "tools/viewer/quality.h"

#include <math.h>

#include "tools/viewer/viewer.h"

static const struct preset {
    double most_scale, most_pixels; // of the picture whose light is drawn
    float pixel_errors;
    hz_sky_quality sky;
    int32_t updates_per_solve;
} presets[] = {[QUALITY_LOW] = {2.0 / 3, 640 * 360, 1.5F, HZ_SKY_LOW, 4},
               [QUALITY_MEDIUM] = {1, 1280 * 720, 1.25F, HZ_SKY_MEDIUM, 2}};

void quality_apply(scene *shown, int32_t size[2]) {
    if (shown->quality == QUALITY_HIGH)
        return;
    const struct preset *lower = &presets[shown->quality];
    const double scale = fmin(sqrt(lower->most_pixels / size[0] / size[1]), lower->most_scale);
    // The other views, and a plan, are data: a pixel of theirs is never a blend.
    for (int32_t i = 0; i < 2 && shown->terrain.view == HZ_VIEW_LIT && !shown->eye.is_top; i++)
        size[i] = hz_max((int32_t)lround(scale * size[i]), 1);
    shown->terrain.pixel_error *= lower->pixel_errors;
    shown->sky.quality = lower->sky;
    shown->lamps.updates_per_solve = lower->updates_per_solve;
    if (shown->quality == QUALITY_MEDIUM)
        return;
    shown->mirrors_things = false;
    shown->lamps.field_texels /= 2;
    shown->lamps.texel_m *= 2;
    shown->lamps.key_lights = 0;
}
