// A guided tour as it runs, round and round.
#ifndef HZ_TOOLS_TOUR_H
#define HZ_TOOLS_TOUR_H

#include "tools/hzfly/world.h"

// Zeroed is not running.
typedef struct tour {
    const route *way; // the world's
    double time_s;
    moment clock; // the scene's, to go back to
} tour;

static inline bool tour_is_on(const tour *guide) {
    return guide->way != NULL;
}

bool tour_start(tour *guide, world *place, hz_error *error);
void tour_advance(tour *guide, world *place, double elapsed_s);

// Leaves the eye and the hour where they are. Harmless if it is not running.
void tour_stop_here(tour *guide, world *place);

#endif
