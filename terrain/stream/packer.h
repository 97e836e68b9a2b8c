// Reads a parcel from the map, and lays it out as the GPU takes it. No GL; one thread at a time.
#ifndef HZ_PACKER_H
#define HZ_PACKER_H

#include "terrain/stream/pages.h"

// A part for a direction is a byte for each texel.
typedef struct hz_page_ground {
    float heights_m[HZ_PAGE_TEXELS]; // with the voids filled in
    // Ten bits each of sky visibility and the normal's east and south parts; then a void, and a
    // hole in the cell to the south-east.
    uint32_t words[HZ_PAGE_TEXELS];
} hz_page_ground;

static inline size_t hz_parcel_bytes(const hz_parcel *parcel) {
    return parcel->part == HZ_GROUND_PART ? sizeof(hz_page_ground) : HZ_PAGE_TEXELS;
}

typedef struct hz_packer hz_packer;

// A page reaches into the tiles around it, so the packer keeps the latest: more for more berths.
hz_packer *hz_packer_create(const hz_land *land, int32_t berth_count, const hz_allocator *allocator,
                            hz_error *error);
void hz_packer_destroy(hz_packer *packer, const hz_allocator *allocator);

bool hz_pack(hz_packer *packer, const hz_parcel *parcel, void *texels, const hz_hooks *hooks,
             hz_error *error);

#endif
