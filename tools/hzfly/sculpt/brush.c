#include "tools/hzfly/sculpt/brush.h"

#include "tools/hzfly/numbers.h"

// A crater's apron reaches this many radii.
static const double apron = 1.9;

hz_rect dab_rect(const dab *touch, const hz_grid *grid) {
    const double reach_m = touch->radius_m * (touch->kind == BRUSH_CRATER ? apron : 1);
    const double west = clamp(ceil((touch->x_m - reach_m) / grid->cell.east_m), 0, grid->columns);
    const double east =
        clamp(floor((touch->x_m + reach_m) / grid->cell.east_m) + 1, west, grid->columns);
    const double north = clamp(ceil((touch->z_m - reach_m) / grid->cell.south_m), 0, grid->rows);
    const double south =
        clamp(floor((touch->z_m + reach_m) / grid->cell.south_m) + 1, north, grid->rows);
    return (hz_rect){(int32_t)west, (int32_t)north, (int32_t)(east - west),
                     (int32_t)(south - north)};
}

// In radii, at so many radii from the centre. The bowl is a fifth as deep as it is wide, as small
// craters on the moon are.
static double crater_rise(double out) {
    const double rim = 0.1;
    const double depth = 0.4;
    return out < 1 ? rim - depth * (1 - out * out)
                   : rim * pow(fmax(apron - out, 0) / (apron - 1), 3);
}

void dab_apply(const dab *touch, const hz_grid *grid, float *heights_m) {
    const double radii_per_s = 0.7;
    const double press = (touch->kind == BRUSH_LOWER ? -1 : 1) * radii_per_s * touch->seconds;
    const hz_rect rect = dab_rect(touch, grid);
    for (int32_t row = rect.row; row < rect.row + rect.rows; row++)
        for (int32_t column = rect.column; column < rect.column + rect.columns; column++) {
            const double out = hypot(column * grid->cell.east_m - touch->x_m,
                                     row * grid->cell.south_m - touch->z_m) /
                               touch->radius_m;
            const double rise =
                touch->kind == BRUSH_CRATER ? crater_rise(out) : press * (1 - glide(out));
            *heights_m++ += (float)(rise * touch->radius_m);
        }
}
