#include "tools/viewer/quality.h"

#include <math.h>

#include "tools/viewer/viewer.h"

static void keep_within(int32_t size[2], double most_pixels) {
    const double scale = fmin(sqrt(most_pixels / size[0] / size[1]), 1);
    for (int32_t i = 0; i < 2; i++)
        size[i] = hz_max((int32_t)lround(scale * size[i]), 1);
}

void quality_apply(scene *shown, int32_t size[2]) {
    if (shown->quality == QUALITY_HIGH)
        return;
    const bool is_low = shown->quality == QUALITY_LOW;
    // The other views, and a plan, are data: a pixel of theirs is never a blend.
    if (shown->terrain.view == HZ_VIEW_LIT && !shown->eye.is_top)
        keep_within(size, is_low ? 640 * 360 : 1600 * 900);
    shown->terrain.pixel_error *= is_low ? 2 : 1.5F;
    shown->lamps.updates_per_solve = is_low ? 4 : 2;
    shown->sky.quality = is_low ? HZ_SKY_LOW : HZ_SKY_MEDIUM;
    if (!is_low)
        return;
    shown->mirrors_things = false;
    shown->lamps.field_texels /= 2;
    shown->lamps.texel_m *= 2;
    shown->lamps.key_lights = 0;
}
