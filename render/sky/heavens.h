// What the sky makes of the places of the sun, the moon and the stars.
#ifndef HZ_SKY_HEAVENS_H
#define HZ_SKY_HEAVENS_H

#include "render/camera.h"

#define HZ_SUN_ILLUMINANCE 10.0 // above the air; white ground at noon then shows about 3

typedef struct hz_beam {
    vec3 direction;
    vec3 illuminance; // above the air
} hz_beam;

typedef struct hz_beams {
    hz_beam key, fill; // the fill has no illuminance where it is too weak to matter
    float key_share;   // of its direct light that is used: 0 at the changeover
} hz_beams;

static inline void hz_direction_to(const hz_sun *body, vec3 direction) {
    hz_direction_of(body->azimuth_deg, body->elevation_deg, direction);
}

bool hz_heavens_check(const hz_heavens *heavens, hz_error *error);
hz_beams hz_beams_of(const hz_heavens *heavens);

// From equatorial axes, with x to the equinox and z to the north pole, to the world's.
void hz_star_axes(const hz_heavens *heavens, mat3 to_world);

#endif
