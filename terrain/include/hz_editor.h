/* Changes a land while it is drawn and queried.
 *
 *     hz_editor *editor = hz_editor_create(land, gl, &error);
 *     hz_editor_replace(editor, (hz_rect){column, row, 64, 64}, heights_m, &error);
 *     // Each frame, before hz_terrain_update:
 *     hz_editor_update(editor, elapsed_s, &error);
 *
 * Queries see a change at once, and each terrain of the land does at its next update. Horizons and
 * sky visibility follow in the background, until they are those of a fresh bake on the same device.
 *
 * Threads: every call here but hz_editor_is_settled and hz_editor_save writes to the land, so no
 * query of it and no call on one of its terrains may run at the same time. Horizon's own workers
 * read copies, and need nothing. docs/editing.md has the rest.
 */
#ifndef HZ_EDITOR_H
#define HZ_EDITOR_H

#include "hz_terrain.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hz_editor hz_editor;

/* With a context that has compute shaders, the sweeps run there, and the editor belongs to its
 * thread. With any other, or NULL as on a server, they run on a thread of the editor's own, which
 * calls the land's allocator and nothing else of the host's.
 *
 * A land has one editor at a time, and may have terrains already. The first moves its heights, so
 * ask hz_land_heights again. A paged land is refused, as is one with a streamed terrain, and a
 * region, which lacks the ground around it. Given no land, it returns NULL and leaves `error` as it
 * is. */
hz_editor *hz_editor_create(hz_land *land, hz_context *context, hz_error *error);

/* Destroy it before the land and the context. The land keeps its edits, and whatever sky
 * visibility had arrived. Accepts NULL. */
void hz_editor_destroy(hz_editor *editor);

/* Copies rect.columns * rect.rows heights, row after row from the north, without the origin; NaN
 * makes a void. They may leave the map's range and its step. On failure nothing changes. */
bool hz_editor_replace(hz_editor *editor, hz_rect rect, const float *heights_m, hz_error *error);

/* Lets background work arrive, and starts more. It waits only for HZ_SETTLE, and then for all of
 * it. After a failure, the next call tries again. */
bool hz_editor_update(hz_editor *editor, float elapsed_s, hz_error *error);

/* Whether sky visibility has caught up. hz_terrain_describe says the same of a picture. */
bool hz_editor_is_settled(const hz_editor *editor);

/* Bakes the land as it is now to a .hzm, on the editor's device, and waits for that. The file
 * appears whole or not at all, and may be the one that the land came from. */
bool hz_editor_save(const hz_editor *editor, const char *path, hz_error *error);

#ifdef __cplusplus
}
#endif
#endif
