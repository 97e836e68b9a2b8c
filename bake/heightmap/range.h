// The lowest and the highest of some values.
#ifndef HZ_RANGE_H
#define HZ_RANGE_H

#include <math.h>

typedef struct hz_range {
    float lowest, highest;
} hz_range;

#define HZ_EMPTY_RANGE ((hz_range){INFINITY, -INFINITY})

// NaN in `more` changes nothing.
static inline hz_range hz_range_joined(hz_range range, hz_range more) {
    return (hz_range){more.lowest < range.lowest ? more.lowest : range.lowest,
                      more.highest > range.highest ? more.highest : range.highest};
}

#endif
