// The settings that the panel and the keys change.
#ifndef HZ_TOOLS_CONTROLS_H
#define HZ_TOOLS_CONTROLS_H

#include "tools/hzfly/session.h"

typedef enum control {
    CONTROL_SCENE,
    CONTROL_TOUR,
    CONTROL_WALK,
    CONTROL_HOUR,
    CONTROL_SHADOWS,
    CONTROL_VIEW,
    CONTROL_STYLE,
    CONTROL_EXPOSURE,
    CONTROL_BLOOM,
    CONTROL_QUALITY,
    CONTROL_BRUSH,
    PANEL_CONTROLS, // the rest have keys alone
    CONTROL_TONE = PANEL_CONTROLS,
    CONTROL_SPLIT,
    CONTROL_REFINE,
    CONTROL_LAMPS,
    CONTROL_CLOCK,
    CONTROL_COUNT
} control;

typedef struct control_form {
    const char *name, *key;
    const char *choices;          // a|b|c, numbered from 0; NULL for a slider
    double lowest, highest, step; // of a slider
} control_form;

extern const control_form control_forms[CONTROL_COUNT];

// The scenes that come with Horizon, in the order of CONTROL_SCENE.
enum { SCENE_COUNT = 3 };
bool request_scene(request *wanted, int32_t number, hz_error *error);

// These need a world on show.
double control_value(const session *now, control which);
void control_set(session *now, control which, double value);

// One choice or one step on, or back. Choices and the hours go round.
void control_step(session *now, control which, int32_t by);

enum { CONTROL_TEXT_BYTES = 256 };
void control_write(const session *now, control which, char text[CONTROL_TEXT_BYTES]);

#endif
