#include "tools/hzfly/notices.h"

#include "tools/common/cli.h"

static void drop(notices *all, int32_t index) {
    all->count--;
    memmove(&all->items[index], &all->items[index + 1],
            (size_t)(all->count - index) * sizeof(notice));
}

void notices_add(notices *all, notice_kind kind, const char *format, ...) {
    static const double lives_s[] = {[NOTICE_HINT] = 1.5, [NOTICE_NEWS] = 3, [NOTICE_TROUBLE] = 7};
    const double letters_per_s = 25;
    notice fresh = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    fresh.left_s = lives_s[kind] + (double)strlen(fresh.text) / letters_per_s;
    for (notice *old = all->items; old < all->items + all->count; old++)
        if (old->kind == kind && (kind == NOTICE_HINT || strcmp(old->text, fresh.text) == 0)) {
            *old = fresh;
            return;
        }
    if (kind != NOTICE_HINT)
        cli_note("%s", fresh.text);
    if (all->count == MOST_NOTICES)
        drop(all, 0);
    all->items[all->count++] = fresh;
}

void notices_age(notices *all, double elapsed_s) {
    for (int32_t i = all->count - 1; i >= 0; i--) {
        all->items[i].left_s -= elapsed_s;
        if (all->items[i].left_s <= 0)
            drop(all, i);
    }
}
