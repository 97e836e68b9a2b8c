// A host for the shipping tests to build. It needs all three libraries, and no display.
#include <stdio.h>

#include "hz_terrain.h"

int main(void) {
    hz_error error;
    hz_context *gl = hz_context_create(NULL, NULL, &error);
    if (gl)
        return 1;
    hz_terrain_destroy(NULL);
    hz_map_destroy(NULL);
    return puts(error.message) < 0;
}
