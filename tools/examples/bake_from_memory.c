// Bakes an array of floats, and asks how high the skyline is.
//     cc bake_from_memory.c $(pkg-config --cflags --libs hzbake)
#include <stdio.h>

#include "hz_bake.h"

enum { SIDE = 65, EAST = 8 }; // of 32 directions

int main(void) {
    // Level ground with a wall, 100 m high, down its eastern edge.
    static float heights_m[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++)
        heights_m[row][SIDE - 1] = 100;

    const hz_heightmap ground = hz_heightmap_of(heights_m[0], SIDE, SIDE, 10.0);
    const hz_bake_options options = hz_bake_defaults();
    hz_error error;
    hz_map *map = hz_bake(&ground, &options, &error);

    const hz_rect vertex = {.column = 54, .row = 32, .columns = 1, .rows = 1};
    uint8_t code = 0;
    const bool ok = map && hz_map_read_horizons(map, EAST, vertex, &code, &error);
    if (ok)
        printf("100 m from the wall, the sun rises at %.0f degrees\n",
               hz_horizon_code_to_deg(code));
    else
        (void)fprintf(stderr, "%s\n", error.message);
    hz_map_destroy(map);
    return ok ? 0 : 1;
}
