// What a land holds once it can be edited. No GL.
//
// Whoever follows a land keeps the revision that it last saw, and asks which blocks have a later
// one. So a land knows nothing of its followers, and any number of edits takes the same room.
#ifndef HZ_CHANGES_H
#define HZ_CHANGES_H

#include "bake/map/tiles.h"
#include "terrain/land/land.h"

enum { HZ_EDIT_SIDE = 32, HZ_EDIT_AREA = HZ_EDIT_SIDE * HZ_EDIT_SIDE };

typedef struct hz_stamps {
    uint32_t latest;  // never 0
    uint32_t *blocks; // the revision at which each last changed
} hz_stamps;

typedef struct hz_block_summary {
    float lowest_m, highest_m; // the wrong way round for nothing but voids
    bool has_voids;
} hz_block_summary;

typedef struct hz_changes {
    hz_grid grid;
    int32_t across, block_count;
    hz_heightmap heightmap;
    float *heights_m;
    hz_heightmap *first_heights; // as they were, for workers that were reading them
    hz_block_summary *summaries;
    uint8_t *holes;

    // From the first void on: the heights with voids filled in.
    float *drawn_m, *line_m;
    bool *void_rows;

    // The horizons that sky light needs, a block's directions after each other.
    int32_t light_directions;
    uint8_t *codes;
    bool has_codes; // of every block

    hz_stamps heights, skies, lights;
    uint32_t baked; // the revision of the heights that the skies and the codes are of
    bool has_editor, is_edited, computes;
} hz_changes;

// Harmless for a land that has them. On failure nothing changes.
bool hz_changes_begin(hz_land *land, hz_error *error);
void hz_changes_release(hz_land *land);

bool hz_changes_replace(hz_land *land, hz_rect rect, const float *heights_m, hz_error *error);

// A block's layers are its sky visibility and then each of its light directions, in bytes, with
// rows of the full side.
static inline size_t hz_record_bytes(const hz_changes *changes) {
    return (size_t)(1 + changes->light_directions) * HZ_EDIT_AREA;
}

bool hz_changes_match(const hz_land *land, int32_t block, const uint8_t *record);
void hz_changes_take(hz_land *land, int32_t block, const uint8_t *record);

static inline hz_rect hz_block_rect(const hz_changes *changes, int32_t block) {
    return hz_rect_overlap((hz_rect){block % changes->across * HZ_EDIT_SIDE,
                                     block / changes->across * HZ_EDIT_SIDE, HZ_EDIT_SIDE,
                                     HZ_EDIT_SIDE},
                           hz_grid_rect(&changes->grid));
}

static inline uint8_t *hz_block_codes(const hz_changes *changes, int32_t block) {
    return changes->codes + (size_t)block * (size_t)changes->light_directions * HZ_EDIT_AREA;
}

// Gives the blocks under a rectangle the latest revision.
void hz_stamp(const hz_changes *changes, const hz_stamps *stamps, hz_rect rect);

// The revision of a land's heights, or 0 for one that has had no editor.
static inline uint32_t hz_land_revision(const hz_land *land) {
    return land->changes ? land->changes->heights.latest : 0;
}

// The heights with voids filled in, for a land that has changes.
static inline const float *hz_land_drawn_m(const hz_land *land) {
    return land->changes->drawn_m ? land->changes->drawn_m : land->heights_m;
}

// Goes through the blocks that have changed since a revision, a run along a row of them at a time.
typedef struct hz_news {
    const hz_changes *changes;
    const hz_stamps *stamps;
    uint32_t since;
    int32_t next;
    hz_rect rect;
} hz_news;

bool hz_news_next(hz_news *news);

static inline hz_news hz_news_of_heights(const hz_changes *changes, uint32_t since) {
    return (hz_news){.changes = changes, .stamps = &changes->heights, .since = since};
}

#endif
