// Stands in until the library can edit.
#include "bake/core/support.h"
#include "hz_terrain.h"
typedef struct hz_editor hz_editor;
#define hz_editor_create(land, gl, error)                                                          \
    ((void)(land), hz_set_error(error, HZ_ERROR_LIMIT, "this build cannot edit the ground"), NULL)
#define hz_editor_destroy(editor) (void)(editor)
#define hz_editor_replace(editor, rect, heights_m, error) ((void)(rect), false)
#define hz_editor_update(editor, elapsed_s, error) true
