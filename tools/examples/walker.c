// A character that walks on the ground, until it is too steep. No GL: a server could do the same.
//     cc walker.c $(pkg-config --cflags --libs hzterrain) -lm
#include <math.h>
#include <stdio.h>

#include "hz_land.h"

// Moves the feet, unless that would leave the ground or climb more than 45 degrees.
static bool step(const hz_land *land, double feet_m[3], double east_m, double south_m) {
    const double x_m = feet_m[0] + east_m;
    const double z_m = feet_m[2] + south_m;
    float normal[3];
    if (!hz_land_normal(land, x_m, z_m, normal))
        return false; // off the map, or in a hole
    const double y_m = hz_land_height_m(land, x_m, z_m);
    if (y_m > feet_m[1] && normal[1] < sqrtf(0.5F))
        return false;
    feet_m[0] = x_m;
    feet_m[1] = y_m;
    feet_m[2] = z_m;
    return true;
}

int main(void) {
    // Going east: 40 m of level ground, 40 m that rise 1 in 5, and a cliff up to 20 m.
    enum { COLUMNS = 101, ROWS = 21 };
    static float heights_m[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int x_m = 0; x_m < COLUMNS; x_m++)
            heights_m[row][x_m] = x_m > 80 ? 20 : fmaxf(0, (float)(x_m - 40) / 5);

    const hz_heightmap ground = hz_heightmap_of(heights_m[0], COLUMNS, ROWS, 1);
    hz_error error;
    hz_land *land = hz_land_bake(&ground, NULL, &error);
    if (!land) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    const hz_sun sun = {.azimuth_deg = 90, .elevation_deg = 20, .radius_deg = HZ_SUN_RADIUS_DEG};
    double feet_m[3] = {0, hz_land_height_m(land, 0, 10), 10};
    for (int steps = 1; step(land, feet_m, 0.75, 0); steps++) {
        const double head_m[3] = {feet_m[0], feet_m[1] + 1.7, feet_m[2]};
        if (steps % 20 == 0)
            printf("%.0f m east and %.1f m up, in the %s\n", feet_m[0], feet_m[1],
                   hz_land_sun_visibility(land, head_m, &sun) > 0.5F ? "sun" : "shade");
    }
    printf("stopped at %.1f m east\n", feet_m[0]);
    hz_land_destroy(land);
    return 0;
}
