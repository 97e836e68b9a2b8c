// The overlay's cards: the keys, notices and questions.
#include "tools/hzfly/hud/hud.h"
#include "tools/hzfly/keys.h"
#include "tools/hzfly/numbers.h"

enum { PAD = 16, LINE = 19, FIELD_HEIGHT = 28, BUTTON_HEIGHT = 28 };

void cards_draw_card(canvas *sheet, box area, double opacity) {
    canvas_box(sheet, area, 8, faded(CARD, opacity));
}

// Dims all else, and gives the room inside a card in the middle of the window.
static box draw_dialog(canvas *sheet, double width, double height) {
    const box inside = {round((sheet->width - width) / 2), round((sheet->height - height) / 2),
                        width, height};
    canvas_box(sheet, (box){0, 0, sheet->width, sheet->height}, 0, faded(BLACK, 0.45));
    cards_draw_card(sheet, (box){inside.x - PAD, inside.y - PAD, width + 2 * PAD, height + 2 * PAD},
                    1.19);
    return inside;
}

void cards_draw_keys(canvas *sheet) {
    enum { COLUMN = 284, KEYS = 96 };
    const int32_t rows = hz_divide_up(key_help_count, 2);
    const box inside = draw_dialog(sheet, 2 * COLUMN, LINE * rows);
    for (int32_t i = 0; i < key_help_count; i++) {
        const box line = {inside.x + (i < rows ? 0 : COLUMN), inside.y + LINE * (i % rows),
                          KEYS - 10, LINE};
        canvas_text(sheet, line, key_help[i].keys, (lettering){12, ACCENT, ALIGN_RIGHT});
        canvas_text(sheet, (box){line.x + KEYS, line.y, COLUMN - KEYS, LINE}, key_help[i].effect,
                    (lettering){12, INK, ALIGN_LEFT});
    }
}

static double height_of(canvas *sheet, const char *text, double width) {
    return canvas_paragraph(sheet, (box){.width = width}, text, (lettering){.size = BODY_TEXT});
}

// Returns where the next one goes.
static double draw_notice(const hud *over, double y, const char *text, paint mark, double opacity) {
    canvas *sheet = over->sheet;
    const double room = sheet->width - over->panel.width - 3 * MARGIN - 2 * PAD;
    const double width = fmin(canvas_measure(sheet, text, BODY_TEXT) + 1, clamp(room, 100, 440));
    const box words = {sheet->width - MARGIN - PAD + 4 - width, y + 7, width,
                       height_of(sheet, text, width)};
    cards_draw_card(sheet, (box){words.x - PAD - 4, y, width + 2 * PAD, words.height + 14},
                    opacity);
    canvas_box(sheet, (box){words.x - 11, words.y + 2, 3, words.height - 4}, 1.5,
               faded(mark, opacity));
    (void)canvas_paragraph(sheet, words, text,
                           (lettering){BODY_TEXT, faded(INK, opacity), ALIGN_LEFT});
    return y + words.height + 20;
}

void cards_draw_notices(const hud *over, const session *now) {
    const paint marks[] = {
        [NOTICE_HINT] = DIM_INK, [NOTICE_NEWS] = ACCENT, [NOTICE_TROUBLE] = ALARM};
    double y = MARGIN;
    char text[512];
    if (now->place && now->coming) {
        (void)snprintf(text, sizeof text, "Opening %.255s… %.0f%%", world_name(now->coming),
                       100 * now->coming->share_loaded);
        y = draw_notice(over, y, text, ACCENT, 1);
    }
    if (now->tools.saving.is_running)
        y = draw_notice(over, y, "Saving the ground…", ACCENT, 1);
    if (now->film.is_on) {
        (void)snprintf(text, sizeof text, "Recording frame %d; F10 stops", now->film.frames);
        y = draw_notice(over, y, text, ALARM, 1);
    }
    for (const notice *item = now->said.items; item < now->said.items + now->said.count; item++)
        y = draw_notice(over, y, item->text, marks[item->kind], glide(item->left_s / 0.4));
}

// ---- Questions

static void draw_field(hud *over, const question *asking, int32_t field, box line) {
    static const char *const names[FIELD_COUNT] = {"From one sample to the next",
                                                   "Height of black, the format's lowest value",
                                                   "Height of white, its highest"};
    canvas *sheet = over->sheet;
    const box well = over->fields[field] =
        (box){line.x + line.width - 130, line.y + 2, 130, line.height - 4};
    const box words = {well.x + 8, well.y, well.width - 16, well.height};
    canvas_text(sheet, line, names[field], (lettering){BODY_TEXT, DIM_INK, ALIGN_LEFT});
    canvas_box(sheet, well, 4, faded(WELL, field == asking->focus ? 2 : 1));
    canvas_text(sheet, words, asking->fields[field], (lettering){BODY_TEXT, INK, ALIGN_LEFT});
    canvas_text(sheet, words, "m", (lettering){BODY_TEXT, DIM_INK, ALIGN_RIGHT});
    if (field == asking->focus)
        canvas_box(sheet,
                   (box){words.x + canvas_measure(sheet, asking->fields[field], BODY_TEXT) + 1,
                         well.y + 5, 1, well.height - 10},
                   0, ACCENT);
}

static void draw_buttons(hud *over, const question *asking, double right, double y) {
    const bool is_scale = asking->kind == QUESTION_SCALE;
    const char *const labels[] = {[ANSWER_YES] = is_scale ? "Open (Enter)" : "Save (Enter)",
                                  [ANSWER_DISCARD] = is_scale ? NULL : "Discard (Delete)",
                                  [ANSWER_CANCEL] = "Cancel (Esc)"};
    for (int32_t i = 0; i < HZ_COUNT(labels); i++) {
        const double width = labels[i] ? canvas_measure(over->sheet, labels[i], BODY_TEXT) + 24 : 0;
        const box button = over->buttons[i] = (box){right - width, y, width, BUTTON_HEIGHT};
        if (!labels[i])
            continue;
        canvas_box(over->sheet, button, 5,
                   faded(i == ANSWER_YES ? faded(ACCENT, 0.4) : WELL,
                         box_holds(button, over->pointer) ? 1.6 : 1));
        canvas_text(over->sheet, button, labels[i], (lettering){BODY_TEXT, INK, ALIGN_CENTRE});
        right -= width + 8;
    }
}

void cards_draw_question(hud *over, const question *asking) {
    enum { WIDTH = 420, GAP = 12 };
    canvas *sheet = over->sheet;
    const double text_height = height_of(sheet, asking->text, WIDTH) + GAP;
    const double fields_height = FIELD_HEIGHT * (asking->end_field - asking->first_field) +
                                 (asking->end_field ? LINE + 4 : 0);
    const box inside = draw_dialog(sheet, WIDTH, text_height + fields_height + BUTTON_HEIGHT);
    (void)canvas_paragraph(sheet, inside, asking->text, (lettering){BODY_TEXT, INK, ALIGN_LEFT});
    box line = {inside.x, inside.y + text_height, WIDTH, FIELD_HEIGHT};
    for (int32_t i = asking->first_field; i < asking->end_field; i++) {
        draw_field(over, asking, i, line);
        line.y += FIELD_HEIGHT;
    }
    if (asking->complaint)
        canvas_text(sheet, (box){line.x, line.y, WIDTH, LINE}, asking->complaint,
                    (lettering){12, ALARM, ALIGN_RIGHT});
    draw_buttons(over, asking, inside.x + WIDTH, inside.y + text_height + fields_height);
}
