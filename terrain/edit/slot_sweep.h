// Sweeps a slot of horizons straight into its texture, for a land that is edited with compute
// shaders. All but the release runs inside the state guard.
#ifndef HZ_SLOT_SWEEP_H
#define HZ_SLOT_SWEEP_H

#include "terrain/edit/resweep.h"
#include "terrain/shadows/slots.h"
#include "terrain/support/sheet.h"

// Four times the map's, so that a baked direction loses nothing.
#define HZ_FULL_CODE 1020

// Zeroed holds nothing.
typedef struct hz_slot_sweep {
    hz_resweep resweep;
    GLuint program;
    bool is_unchecked; // a slot was written, and nobody has asked whether its hulls fitted
} hz_slot_sweep;

// On failure it stays zeroed.
bool hz_slot_sweep_init(hz_slot_sweep *sweep, hz_context *context, const hz_land *land,
                        hz_error *error);
void hz_slot_sweep_release(hz_slot_sweep *sweep);

// The sweep that fills a slot: a baked direction's is that of a bake.
hz_sweep hz_slot_request(const hz_land *land, hz_slot content);

// As hz_resweep_go_on, for a sweep that has been started with such a request.
bool hz_slot_sweep_go_on(hz_slot_sweep *sweep, const hz_sheet *sheet, int32_t index, bool *is_done,
                         hz_error *error);

// Asks about the slots that were written, or takes the answer. After an overflow, any of them may
// still hold what it held before.
bool hz_slot_sweep_check(hz_slot_sweep *sweep, bool waits, bool *has_overflowed, hz_error *error);

static inline bool hz_slot_sweep_is_checked(const hz_slot_sweep *sweep) {
    return !sweep->is_unchecked && !sweep->resweep.fence;
}

#endif
