// Sweeps an edited land on the GPU, a few milliseconds of it in each update, and leaves the results
// there. All but the release runs inside the state guard.
#ifndef HZ_RESWEEP_H
#define HZ_RESWEEP_H

#include "terrain/edit/changes.h"
#include "terrain/sweep/gear.h"

// Zeroed holds nothing.
typedef struct hz_resweep {
    hz_gear gear;
    uint32_t revision; // of the heights on the GPU

    bool is_running, gives_codes;
    hz_sweep sweep;
    hz_course course;
    int32_t finished, next_row;

    // Horizons that fit an update by the GPU's own clock; those left of this one's; and those
    // between the queries.
    double allowance, left, timed;
    GLuint queries[2];
    bool is_timing;

    hz_storage reply;
    GLsync fence; // while a reply is on its way
} hz_resweep;

// Whether a land's results fit one of the context's buffers.
bool hz_resweep_fits(const hz_context *context, const hz_changes *changes);

// Release it either way.
bool hz_resweep_init(hz_resweep *resweep, hz_context *context, const hz_land *land,
                     hz_error *error);
void hz_resweep_release(hz_resweep *resweep);

// Takes the land's present heights, and drops any sweep that was running. Of `wanted`, it reads the
// directions, the first azimuth and the lag. More than one direction also sums the sky.
void hz_resweep_start(hz_resweep *resweep, const hz_land *land, hz_sweep wanted, bool gives_codes);

// An update's work goes between these two.
void hz_resweep_open(hz_resweep *resweep, bool settles);
void hz_resweep_close(hz_resweep *resweep);

// Sweeps until the update has had enough, or until `course` is whole: then each of its
// directions has a plane in HZ_RESULTS.
bool hz_resweep_go_on(hz_resweep *resweep, bool *has_course, hz_error *error);

static inline hz_rect hz_resweep_plane(const hz_resweep *resweep) {
    return hz_plane_around(resweep->sweep.region);
}

// Asks whether the hulls have overflowed, and for the start of `more`, which may be NULL.
bool hz_resweep_ask(hz_resweep *resweep, const hz_storage *more, size_t bytes, hz_error *error);

// Whether hz_resweep_read would return at once.
bool hz_resweep_has_reply(const hz_resweep *resweep);

// Hands the reply to `take`, which may be NULL. After an overflow there is more room, and what was
// swept since the last reply must be swept again.
bool hz_resweep_read(hz_resweep *resweep, void (*take)(void *user, const void *bytes), void *user,
                     bool *has_overflowed, hz_error *error);

#endif
