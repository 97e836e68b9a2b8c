// The files of one export. All are written beside their targets and put in place together, so a
// failure leaves the folder as it was.
#ifndef HZ_TOOLS_EXPORT_H
#define HZ_TOOLS_EXPORT_H

#include "bake/core/system.h"
#include "tools/hzbake/commands.h"

typedef struct export_file export_file;

typedef struct export_folder {
    const source *input;
    const char *path;
    bool has_horizons;
    export_file *files;
    bool keeps_files_open; // and so nameless, until all are whole
} export_folder;

// An open output that the folder owns, or NULL. Safe from several threads.
hz_output *export_create(export_folder *folder, const char *name, hz_error *error);

// For an output that is finished.
bool export_set_aside(const export_folder *folder, hz_output *output, hz_error *error);

// A tile set is exported in tiles like its own, and any other map in one part.
int32_t export_part_count(const export_folder *folder);
hz_output *export_create_part(export_folder *folder, const char *layer, const char *extension,
                              int32_t index, hz_rect *part, hz_error *error);

bool export_png(export_folder *folder, hz_error *error);
bool export_tiff(export_folder *folder, hz_error *error);

#endif
