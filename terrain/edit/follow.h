// Brings a terrain's ground up to date with its land's edits. Its horizons, shadow heights and sky
// light each follow by themselves.
#ifndef HZ_FOLLOW_H
#define HZ_FOLLOW_H

#include "hz_terrain.h"

// The revisions that a terrain has seen.
typedef struct hz_seen {
    uint32_t heights, skies;
} hz_seen;

hz_seen hz_seen_now(const hz_land *land);

// Enters the state guard if there is anything to send, and the caller then leaves it.
bool hz_follow_edits(hz_terrain *terrain, hz_error *error);

// Whether the terrain has all that the land has, and the land is waiting for nothing.
bool hz_has_followed(const hz_terrain *terrain);

// Fails for a land with edits, which the tiles of its map lack.
bool hz_check_streamable(const hz_land *land, hz_error *error);

#endif
