// Small arithmetic on doubles.
#ifndef HZ_TOOLS_NUMBERS_H
#define HZ_TOOLS_NUMBERS_H

#include <math.h>

static inline double clamp(double value, double lowest, double highest) {
    return fmin(fmax(value, lowest), highest);
}

// From 0 to the period, for negative values too.
static inline double wrap(double value, double period) {
    return value - period * floor(value / period);
}

static inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

// The short way round.
static inline double mix_deg(double from, double to, double share) {
    return from + remainder(to - from, 360) * share;
}

// From 0 to 1, with neither speed nor acceleration at the ends.
static inline double glide(double share) {
    const double t = clamp(share, 0, 1);
    return t * t * t * (10 + t * (6 * t - 15));
}

// The share of a gap that closes in this time, if 63% of it does in `lag_s`.
static inline double catch_up(double elapsed_s, double lag_s) {
    return 1 - exp(-elapsed_s / lag_s);
}

#endif
