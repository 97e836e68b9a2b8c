// Brush strokes on a world's ground, with undo and saving.
#ifndef HZ_TOOLS_SCULPTOR_H
#define HZ_TOOLS_SCULPTOR_H

#include "hz_editor.h"
#include "tools/hzfly/sculpt/brush.h"
#include "tools/hzfly/sculpt/history.h"
#include "tools/hzfly/world.h"

// Zeroed is untouched. It serves one world, and closes before it.
typedef struct sculptor {
    hz_editor *editor;
    history past;
    bool is_in_stroke;
    // The first save makes a new file, and later ones replace that.
    char path[PATH_MAX];
    bool has_saved;
    int64_t saved_state, saving_state;
    hz_errand saving;
    hz_heightmap saved_ground;
    float *saved_heights_m;
    hz_bake_options baking;
} sculptor;

// Fails, with the reason, for ground that cannot be edited. Harmless the second time.
bool sculptor_open(sculptor *tools, world *place, hz_error *error);

// Waits for a save.
void sculptor_close(sculptor *tools);

// Dabs make one stroke until it ends. Props ride on the ground.
bool sculptor_dab(sculptor *tools, world *place, const dab *touch, hz_error *error);
void sculptor_end_stroke(sculptor *tools);

bool sculptor_step(sculptor *tools, world *place, bool is_redo, hz_error *error);

bool sculptor_has_unsaved_work(const sculptor *tools);

// Bakes the ground as it is now into a .hzm, in `saving`. Finishing waits for that.
bool sculptor_start_saving(sculptor *tools, const world *place, hz_error *error);
bool sculptor_finish_saving(sculptor *tools, hz_error *error);

#endif
