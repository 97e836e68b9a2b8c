// The horizons on the GPU: one texture with a 10-bit channel for each slot, so that any blend of
// them is one fetch. Shaders see it only through shaders/terrain/horizon.glsl.
#ifndef HZ_HORIZONS_H
#define HZ_HORIZONS_H

#include "render/gl/program.h"
#include "terrain/edit/slot_sweep.h"
#include "terrain/edit/still.h"
#include "terrain/shadows/slots.h"
#include "terrain/support/errand.h"
#include "terrain/support/sheet.h"

typedef struct hz_horizons {
    const hz_land *land;
    hz_sheet sheet;
    hz_slots slots;
    hz_errand errand;
    int32_t incoming; // the slot that is being filled and then sent, or -1
    hz_slot wanted;
    double waited_s;

    hz_still still;                    // for the errand
    uint32_t revisions[HZ_SLOT_COUNT]; // of the heights that each slot is of
    hz_slot_sweep gpu;                 // in place of the errand, and of the sheet's copy
} hz_horizons;

// Release them either way.
bool hz_horizons_init(hz_horizons *horizons, hz_context *context, const hz_land *land,
                      hz_error *error);
void hz_horizons_release(hz_horizons *horizons, const hz_context *context);

// Waits only where nothing near the azimuth is at hand, or for HZ_SETTLE.
bool hz_horizons_follow(hz_horizons *horizons, hz_context *context, double azimuth_deg,
                        bool refines, double elapsed_s, hz_error *error);

bool hz_horizons_are_settled(const hz_horizons *horizons);

void hz_horizons_set_inputs(const hz_horizons *horizons, hz_context *context);
void hz_set_light_code(const hz_context *context, const hz_sun *light);

// Writes one channel of a sheet of the land's size, with its mips. No GL.
bool hz_horizons_write(const hz_land *land, const hz_sheet *sheet, int32_t index, hz_slot content,
                       const hz_hooks *hooks, hz_error *error);

#endif
