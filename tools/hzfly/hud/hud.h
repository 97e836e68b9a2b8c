// All that is drawn over the picture, and what the pointer does to it.
#ifndef HZ_TOOLS_HUD_H
#define HZ_TOOLS_HUD_H

#include "tools/hzfly/controls.h"
#include "tools/hzfly/hud/canvas.h"
#include "tools/hzfly/hud/frame_times.h"

// In points.
enum { MARGIN = 10, PANEL_WIDTH = 252, SMALL_TEXT = 11, BODY_TEXT = 13 };

typedef struct hud {
    canvas *sheet;
    frame_times times;
    bool hides_panel, shows_keys;
    double pointer[2]; // in points
    bool is_dragging;
    control dragged;
    box panel;      // as last drawn
    box buttons[3]; // of a question, by answer
    box fields[FIELD_COUNT];
} hud;

// Over the bound framebuffer. `display_scale` is the desktop's pixels to a point.
void hud_draw(hud *over, const session *now, double display_scale);

void hud_draw_caption(canvas *sheet, const tour *guide);

// Whether the pointer is on the overlay, and not the ground.
bool hud_has_pointer(const hud *over, const session *now);
void hud_press(hud *over, session *now);

// ---- Its parts

void panel_draw(hud *over, const session *now);
void panel_press(hud *over, session *now);
void panel_drag(const hud *over, session *now);
void panel_scroll(const hud *over, session *now, int32_t steps);

void cards_draw_card(canvas *sheet, box area, double opacity);
void cards_draw_keys(canvas *sheet);
void cards_draw_notices(const hud *over, const session *now);
void cards_draw_question(hud *over, const question *asking);

#endif
