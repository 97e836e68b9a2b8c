#ifndef HZ_TOOLS_OPTIONS_H
#define HZ_TOOLS_OPTIONS_H

#include "tools/common/generators.h"
#include "tools/common/source.h"
#include "tools/hzfly/hzfly.h"

// What options and keys are read into.
typedef struct settings {
    flight plan;
    source_settings input;
    const char *ground_path; // of a scene; if NULL, the ground is generated
    generation generated;
    int32_t shadows, right_shadows, view, tone_mapper, solver;
    bool uses_baked_directions, ends_at_border, runs_bench;
    hz_sun sun;
    double lake_m, sea_m;
} settings;

settings settings_defaults(void);

cli_parser parse_eye; // X,Y,Z,YAW,PITCH or top

extern const cli_option view_options[], sky_options[], water_options[], look_options[];

// Drops what a typed option replaces under another name, as --sun does a time.
void settings_give_way(settings *asked, const settings *typed);

// Completes the plan, or ends as a wrong call.
void settings_apply(settings *asked);

#endif
