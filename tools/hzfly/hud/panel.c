// The panel: frame times, and a row for each control. A tour folds it down to its heading.
#include "tools/hzfly/hud/hud.h"
#include "tools/hzfly/numbers.h"

enum {
    PAD = 10,
    HEADING = 32,
    GRAPH = 26,
    ROW = 22,
    FOOTING = 26,
    KEY_WIDTH = 24,
    VALUE_WIDTH = 122
};

static box row_box(control which) {
    return (box){MARGIN + PAD, MARGIN + HEADING + GRAPH + ROW * (double)which,
                 PANEL_WIDTH - 2 * PAD, ROW};
}

static box value_box(control which) {
    const box row = row_box(which);
    return (box){row.x + row.width - VALUE_WIDTH, row.y + 2, VALUE_WIDTH, row.height - 4};
}

// PANEL_CONTROLS for none.
static control pointed_row(const hud *over) {
    int32_t row = 0;
    while (row < PANEL_CONTROLS && !box_holds(row_box((control)row), over->pointer))
        row++;
    return box_holds(over->panel, over->pointer) ? (control)row : PANEL_CONTROLS;
}

// ---- Drawing

static void draw_heading(const hud *over, const session *now) {
    const frame_times *times = &over->times;
    const box line = {MARGIN + PAD, MARGIN, PANEL_WIDTH - 2 * PAD, HEADING};
    char speed[64] = "";
    if (times->frame_ms > 0)
        (void)snprintf(speed, sizeof speed, "%.0f fps · %.1f ms", 1e3 / times->frame_ms,
                       times->frame_ms);
    canvas_text(over->sheet, line, speed, (lettering){SMALL_TEXT, DIM_INK, ALIGN_RIGHT});
    canvas_text(over->sheet,
                (box){line.x, line.y,
                      line.width - 6 - canvas_measure(over->sheet, speed, SMALL_TEXT), line.height},
                world_name(now->place), (lettering){BODY_TEXT, INK, ALIGN_LEFT});
}

static void draw_graph(const hud *over) {
    const frame_times *times = &over->times;
    const box area = {MARGIN + PAD, MARGIN + HEADING, 2 * TIMES_KEPT, GRAPH - 8};
    const double top_ms = fmax(2 * times->frame_ms, 1);
    for (int32_t i = 0; i < TIMES_KEPT; i++) {
        const double share = times->frames_ms[(times->count + (uint64_t)i) % TIMES_KEPT] / top_ms;
        const double height = area.height * clamp(share, 0.05, 1);
        canvas_box(over->sheet, (box){area.x + 2 * i, area.y + area.height - height, 2, height}, 0,
                   share > 0.75 ? faded(ACCENT, 0.8) : faded(INK, 0.25));
    }
    char gpu[32];
    (void)snprintf(gpu, sizeof gpu, "GPU %.1f ms", times->gpu_ms);
    if (times->gpu_ms > 0 && !over->sheet->gl->is_llvmpipe)
        canvas_text(over->sheet, (box){area.x, area.y, PANEL_WIDTH - 2 * PAD, area.height}, gpu,
                    (lettering){SMALL_TEXT, DIM_INK, ALIGN_RIGHT});
}

static void draw_arrow(canvas *sheet, double x, double y, double toward, paint colour) {
    const double tip[2] = {x + 1.5 * toward, y};
    for (int32_t side = -1; side <= 1; side += 2)
        canvas_line(sheet, tip, (double[]){x - 1.5 * toward, y + 3 * side}, 1.2, colour);
}

static void draw_row(const hud *over, const session *now, control which) {
    canvas *sheet = over->sheet;
    const control_form *form = &control_forms[which];
    const box row = row_box(which);
    const box value = value_box(which);
    const bool is_hot = (over->is_dragging ? over->dragged : pointed_row(over)) == which;
    canvas_text(sheet, (box){row.x - 2, row.y, KEY_WIDTH - 4, row.height}, form->key,
                (lettering){SMALL_TEXT, faded(ACCENT, 0.9), ALIGN_CENTRE});
    canvas_text(sheet,
                (box){row.x + KEY_WIDTH, row.y, row.width - KEY_WIDTH - VALUE_WIDTH, row.height},
                form->name, (lettering){12, is_hot ? INK : faded(INK, 0.85), ALIGN_LEFT});
    canvas_box(sheet, value, 4, faded(WELL, is_hot ? 1.8 : 1));
    if (form->choices) {
        draw_arrow(sheet, value.x + 9, value.y + value.height / 2, -1, is_hot ? INK : DIM_INK);
        draw_arrow(sheet, value.x + value.width - 9, value.y + value.height / 2, 1,
                   is_hot ? INK : DIM_INK);
    } else {
        const double share = clamp(
            (control_value(now, which) - form->lowest) / (form->highest - form->lowest), 0, 1);
        canvas_box(sheet, (box){value.x, value.y, mix(4, value.width, share), value.height}, 4,
                   faded(ACCENT, is_hot ? 0.45 : 0.33));
    }
    char text[CONTROL_TEXT_BYTES];
    control_write(now, which, text);
    canvas_text(sheet, value, text, (lettering){12, INK, ALIGN_CENTRE});
}

void panel_draw(hud *over, const session *now) {
    const lettering small_dim = {SMALL_TEXT, DIM_INK, ALIGN_LEFT};
    const bool is_folded =
        tour_is_on(&now->guide) && !box_holds(over->panel, over->pointer) && !over->is_dragging;
    const box footing = {MARGIN + PAD, row_box(PANEL_CONTROLS).y, PANEL_WIDTH - 2 * PAD, FOOTING};
    over->panel =
        (box){MARGIN, MARGIN, PANEL_WIDTH, is_folded ? HEADING + 18 : footing.y + FOOTING - MARGIN};
    cards_draw_card(over->sheet, over->panel, is_folded ? 0.7 : 1);
    draw_heading(over, now);
    if (is_folded) {
        canvas_text(over->sheet, (box){footing.x, MARGIN + HEADING - 8, footing.width, 20},
                    "Any key takes over · 1 2 3 for the scenes", small_dim);
        return;
    }
    draw_graph(over);
    for (int32_t row = 0; row < PANEL_CONTROLS; row++)
        draw_row(over, now, (control)row);
    canvas_text(over->sheet, footing, "Shift goes back · F1 all keys · Tab hides", small_dim);
}

// ---- The pointer

void panel_drag(const hud *over, session *now) {
    const control_form *form = &control_forms[over->dragged];
    const box value = value_box(over->dragged);
    const double share = clamp((over->pointer[0] - value.x) / value.width, 0, 1);
    control_set(now, over->dragged, mix(form->lowest, form->highest, share));
}

void panel_press(hud *over, session *now) {
    const control which = pointed_row(over);
    const box value = value_box(which);
    if (which == PANEL_CONTROLS || over->pointer[0] < value.x)
        return;
    if (control_forms[which].choices) {
        control_step(now, which, over->pointer[0] < value.x + value.width / 3 ? -1 : 1);
        return;
    }
    over->is_dragging = true;
    over->dragged = which;
    panel_drag(over, now);
}

void panel_scroll(const hud *over, session *now, int32_t steps) {
    if (steps && pointed_row(over) != PANEL_CONTROLS)
        control_step(now, pointed_row(over), steps);
}
