#include "tests/support/strokes.h"

#include <unistd.h>

void pause_briefly(void) {
    (void)usleep(200);
}

void stroke(hz_editor *editor, const ground *copy, hz_rect rect, float rise_m) {
    float *heights_m = malloc((size_t)rect.columns * (size_t)rect.rows * sizeof *heights_m);
    check(heights_m, "out of memory");
    EACH_VERTEX (rect) {
        float *own_m = &HEIGHT(*copy, rect.column + column, rect.row + row);
        const double off =
            hypot((column + 0.5) / rect.columns - 0.5, (row + 0.5) / rect.rows - 0.5);
        *own_m = isnan(*own_m) ? rise_m : *own_m + rise_m * (float)(1 - off);
        heights_m[row * rect.columns + column] = *own_m;
    }
    hz_error error;
    assert_ok(hz_editor_replace(editor, rect, heights_m, &error), error);
    free(heights_m);
}

void stroke_all_over(hz_editor *editor, const ground *copy, void (*between)(void *user),
                     void *user) {
    const struct {
        hz_rect rect;
        float rise_m;
    } strokes[] = {{{20, 25, 19, 14}, 700.3F},
                   {{64, 32, 1, 1}, -900},
                   {{copy->columns - 5, copy->rows - 9, 5, 9}, 55},
                   {{0, 0, 3, 40}, -30},
                   {{28, 50, 50, 6}, NAN},
                   {{78, 48, 4, 4}, 120},
                   {{40, 52, 9, 9}, 240},
                   {{0, 62, copy->columns, 3}, NAN},
                   {{10, 58, 12, 4}, 80},
                   {{90, 63, 2, 1}, 150},
                   {{22, 27, 15, 10}, -400}};
    for (int32_t i = 0; i < HZ_COUNT(strokes); i++) {
        stroke(editor, copy, strokes[i].rect, strokes[i].rise_m);
        if (between)
            between(user);
    }
}
