// --time and --place, which both tools take in place of --sun.
#ifndef HZ_TOOLS_MOMENT_H
#define HZ_TOOLS_MOMENT_H

#include "hz_almanac.h"
#include "tools/common/cli.h"

// Zeroed is neither option. Add to `unix_s` to move on in time.
typedef struct moment {
    bool has_time, has_place;
    double unix_s;
    int32_t zone_minutes; // east of Greenwich, as the time was given
    double latitude_deg, longitude_deg;
} moment;

extern const cli_option moment_options[]; // for a cli_group whose settings are a moment

// ISO 8601, with its zone.
bool moment_read_time(moment *when, const char *text, hz_error *error);

enum { MOMENT_TEXT_BYTES = 64 };

// To the second, as moment_read_time reads it.
void moment_write_time(const moment *when, char text[MOMENT_TEXT_BYTES]);

// Ends as a wrong call if the options contradict each other.
void moment_check(const moment *when, bool has_sun);

// The heavens over a map, on its grid. --place overrides the map's own, whose north still applies.
bool moment_heavens(const moment *when, const hz_georeference *map, hz_heavens *heavens,
                    hz_error *error);

#endif
