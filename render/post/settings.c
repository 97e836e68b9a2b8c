#include "render/post/settings.h"

#include <float.h>

#include "bake/core/support.h"

hz_post_settings hz_post_defaults(void) {
    return (hz_post_settings){.tone_mapper = HZ_TONE_ACES,
                              .bloom_share = 0.04F,
                              .bloom_spread = 0.5F,
                              .adaptation = {.is_on = true,
                                             .strength = 0.85F,
                                             .darkest_mean = 0x1p-8F,
                                             .to_bright_s = 0.4F,
                                             .to_dark_s = 1,
                                             .night_blue = 0.75F,
                                             .focus = {0.5F, 0.5F},
                                             .focus_radius = 0.25F},
                              .dithers = true,
                              .anti_aliases = true};
}

typedef struct range {
    const char *name;
    double value, lowest, highest;
} range;

static bool check_ranges(const range *ranges, int32_t count, hz_error *error) {
    for (const range *next = ranges; next < ranges + count; next++)
        if (!(next->value >= next->lowest && next->value <= next->highest))
            return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "%s is %g, and must be from %g to %g",
                           next->name, next->value, next->lowest, next->highest);
    return true;
}

#define NAMED(field) #field, settings->field

bool hz_post_settings_check(const hz_post_settings *settings, hz_error *error) {
    const range always[] = {{NAMED(tone_mapper), HZ_TONE_ACES, HZ_TONE_NONE},
                            {NAMED(exposure_stops), -64, 64},
                            {NAMED(bloom_share), 0, 1},
                            {NAMED(bloom_spread), 0, 1}};
    const range adapting[] = {{NAMED(adaptation.strength), 0, 1},
                              {NAMED(adaptation.darkest_mean), 1e-9, 1e4},
                              {NAMED(adaptation.to_bright_s), 0, FLT_MAX},
                              {NAMED(adaptation.to_dark_s), 0, FLT_MAX},
                              {NAMED(adaptation.night_blue), 0, 1},
                              {NAMED(adaptation.focus[0]), -FLT_MAX, FLT_MAX},
                              {NAMED(adaptation.focus[1]), -FLT_MAX, FLT_MAX},
                              {NAMED(adaptation.focus_radius), 0, FLT_MAX},
                              {NAMED(adaptation.focus_share), 0, 1}};
    return check_ranges(always, HZ_COUNT(always), error) &&
           (!settings->adaptation.is_on || check_ranges(adapting, HZ_COUNT(adapting), error));
}
