#include "tools/hzfly/values.h"

#include <math.h>

#include "tools/viewer/planting.h"

enum { MOST_NUMBERS = 3 };

static int32_t count_parts(const char *text) {
    int32_t count = 1;
    for (; *text; text++)
        count += *text == ',';
    return count;
}

static bool read_in_range(const cli_option *option, const char *text, double *numbers,
                          int32_t count) {
    char *rest;
    const double lowest = strtod(option->help, &rest);
    const double highest = strtod(rest + strlen(" to "), NULL);
    bool ok = count <= MOST_NUMBERS && cli_numbers(text, numbers, count);
    for (int32_t i = 0; ok && i < count; i++)
        ok = numbers[i] >= lowest && numbers[i] <= highest;
    return ok;
}

bool parse_in_range(const cli_option *option, const char *text, void *target) {
    double numbers[MOST_NUMBERS] = {0};
    const int32_t count = count_parts(option->form);
    if (!read_in_range(option, text, numbers, count))
        return false;
    for (int32_t i = 0; i < count; i++)
        ((float *)target)[i] = (float)numbers[i];
    return true;
}

bool parse_whole(const cli_option *option, const char *text, void *target) {
    double number;
    if (!read_in_range(option, text, &number, 1) || strchr(text, '.') || number != floor(number))
        return false;
    *(int32_t *)target = (int32_t)number;
    return true;
}

bool parse_span(const cli_option *option, const char *text, void *target) {
    double ends[2];
    const int32_t count = strchr(text, ',') || !strchr(option->form, '[') ? 2 : 1;
    if (!read_in_range(option, text, ends, count) || ends[0] > ends[count - 1])
        return false;
    memcpy(target, (float[]){(float)ends[0], (float)ends[count - 1]}, 2 * sizeof(float));
    return true;
}

bool parse_spots(const cli_option *option, const char *text, void *target) {
    spots *list = target;
    for (list->count = 0; list->count < MOST_SPOTS; text++) {
        char spot[64];
        const size_t length = strcspn(text, "/");
        size_t kept = length;
        while (kept && (text[kept - 1] == ' ' || text[kept - 1] == '\t'))
            kept--;
        double *at_m = list->at_m[list->count++];
        if (snprintf(spot, sizeof spot, "%.*s", (int)kept, text) >= (int)sizeof spot ||
            !read_in_range(option, spot, at_m, 2))
            return false;
        const double *last_m = list->at_m[hz_max(list->count - 2, 0)];
        if (list->count > 1 && hypot(at_m[0] - last_m[0], at_m[1] - last_m[1]) < 0.01)
            return false;
        text += length;
        if (!*text)
            return true;
    }
    return false;
}

bool parse_area(const cli_option *option, const char *text, void *target) {
    double *area_m = target;
    return read_in_range(option, text, area_m, 3) && area_m[2] > 0;
}
