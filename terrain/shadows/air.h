// Keeps the shadow heights up with the light, for shaders/terrain/air.glsl. Each sweep goes into
// the channel that is not on show, and then fades in.
#ifndef HZ_AIR_H
#define HZ_AIR_H

#include "render/gl/program.h"
#include "terrain/edit/still.h"
#include "terrain/shadows/air_sweep.h"
#include "terrain/support/errand.h"

typedef enum hz_air_stage {
    HZ_AIR_IDLE,
    HZ_AIR_SWEEPING,
    HZ_AIR_SENDING_ALTITUDES,
    HZ_AIR_SENDING_DISTANCES,
    HZ_AIR_FADING
} hz_air_stage;

// Zeroed holds nothing; the textures are made at first use.
typedef struct hz_air {
    hz_air_maps maps;
    hz_errand errand;
    hz_air_stage stage;
    const hz_land *land;
    hz_still still;   // of it, for the maps
    hz_sun lights[2]; // of each channel
    uint32_t revisions[2];
    float lows_m[2], ranges_m[2]; // of each one's codes, which edits change
    int32_t shown;
    bool has_shown;
    double share; // of the other channel
    hz_sun light;
    double rates_deg_per_s[2]; // of its azimuth and elevation
    double waited_s, delay_s;
} hz_air;

// What the textures take for a map.
size_t hz_air_bytes(const hz_grid *grid);

// Waits only for HZ_SETTLE.
bool hz_air_follow(hz_air *air, hz_context *context, const hz_land *land, const hz_sun *light,
                   double elapsed_s, hz_error *error);
void hz_air_release(hz_air *air, const hz_context *context);

bool hz_air_is_settled(const hz_air *air);

// Shadow heights that were swept for another light count for less, and none at all for nothing.
void hz_air_set_inputs(const hz_air *air, hz_context *context, const hz_sun *light, bool is_on);

#endif
