#ifndef HZ_TOOLS_COMMANDS_H
#define HZ_TOOLS_COMMANDS_H

#include "tools/common/moment.h"
#include "tools/common/source.h"

typedef enum export_format { EXPORT_PNG, EXPORT_TIFF } export_format;

// The command line, beyond the options for the input.
typedef struct request {
    const char *output; // a file, or the folder of an export
    int32_t format;     // an export_format, or -1
    int32_t only;       // 0 for the sky alone, or -1
    hz_sun sun;         // with no radius until one is given
    moment when;
    bool json;
} request;

typedef bool command(source *input, const request *asked, hz_error *error);

command run_bake, run_export, run_shadow, run_info, run_verify;

// What each will take of memory: a source_job's function, whose `user` is the request.
typedef void command_demand(const source *input, const void *asked, hz_demand *demand);

command_demand demand_bake, demand_export, demand_shadow, demand_info, demand_verify;

static inline bool writes_geotiff(const request *asked) {
    return asked->format >= 0 ? asked->format == EXPORT_TIFF
                              : asked->output && (hz_has_extension(asked->output, ".tif") ||
                                                  hz_has_extension(asked->output, ".tiff"));
}

#endif
