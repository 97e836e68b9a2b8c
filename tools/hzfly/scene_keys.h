// The keys of a scene file that are not options too.
#ifndef HZ_TOOLS_SCENE_KEYS_H
#define HZ_TOOLS_SCENE_KEYS_H

#include "tools/hzfly/options.h"

// These are read into settings,
extern const cli_option ground_keys[], view_keys[], sky_keys[], water_keys[], material_keys[],
    look_keys[];

// these into a scenery_group,
extern const cli_option place_keys[], prop_keys[], light_keys[], lamp_keys[], particle_keys[];

// and these into a tour_stop.
extern const cli_option stop_keys[];

#endif
