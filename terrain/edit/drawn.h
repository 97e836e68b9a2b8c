// Keeps an edited land's voids filled in as hz_fill_voids would fill them, for the mesh.
#ifndef HZ_DRAWN_H
#define HZ_DRAWN_H

#include "terrain/edit/changes.h"

// Fills in all of the land's present heights.
bool hz_drawn_begin(hz_changes *changes, const hz_land *land, hz_error *error);

// Stamps whatever changes beyond the rectangle: a fill reaches across its void.
void hz_drawn_follow(const hz_changes *changes, const hz_land *land, hz_rect rect);

#endif
