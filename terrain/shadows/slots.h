// Decides which azimuths' horizons are on the GPU, and how they are blended. No GL.
//
// A slot holds the horizons at one azimuth: a baked direction, or an exact sweep. The picture
// blends the two nearest the light, and the third takes the next one in. A still light gets a sweep
// of its own azimuth; a slow one gets sweeps ahead of it, as key frames; a fast one gets baked
// directions.
#ifndef HZ_SLOTS_H
#define HZ_SLOTS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { HZ_SLOT_COUNT = 3 };

// How long a change of slots takes to show.
#define HZ_FADE_S 0.3

// A paused game still gets there.
static inline double hz_fade_step(double elapsed_s, double fade_s) {
    return (elapsed_s > 0 ? elapsed_s : 1.0 / 240) / fade_s;
}

typedef enum hz_slot_kind { HZ_SLOT_EMPTY, HZ_SLOT_BAKED, HZ_SLOT_EXACT } hz_slot_kind;

typedef struct hz_slot {
    hz_slot_kind kind;
    double azimuth_deg;
} hz_slot;

// Of a baked slot, in a map of that many.
static inline int32_t hz_slot_direction(hz_slot slot, int32_t directions) {
    return ((int32_t)lround(remainder(slot.azimuth_deg, 360) / 360 * directions) + directions) %
           directions;
}

typedef struct hz_slots {
    double step_deg; // between baked directions
    bool refines;
    double azimuth_deg, rate_deg_per_s; // of the light
    double delay_s;                     // that the last slot took to arrive
    hz_slot held[HZ_SLOT_COUNT];
    double weights[HZ_SLOT_COUNT];
    double residues[HZ_SLOT_COUNT], fade_left; // weights are their goal, plus residues * fade_left
} hz_slots;

// A light's smoothed rate of turn, after one more frame.
double hz_rate_after(double rate_deg_per_s, double turn_deg, double elapsed_s);

// Follows the light, and sets the weights. False if no slot is near enough to stand in.
bool hz_slots_follow(hz_slots *slots, double azimuth_deg, bool refines, double elapsed_s);

// The slot to fill next, which is then empty, and what to put in it; or -1.
int32_t hz_slots_next(hz_slots *slots, hz_slot *wanted);

// The same for a light that cannot wait, ending any fade. With `settles`, it asks for all that a
// still light would get.
int32_t hz_slots_next_now(hz_slots *slots, bool settles, hz_slot *wanted);

// With `fades`, the picture changes over HZ_FADE_S.
void hz_slots_fill(hz_slots *slots, int32_t index, hz_slot content, bool fades);

bool hz_slots_are_settled(const hz_slots *slots);

#endif
