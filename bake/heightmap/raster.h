// A file's samples as it stores them, and the one step that turns any raster into metres.
#ifndef HZ_RASTER_H
#define HZ_RASTER_H

#include "bake/core/plane.h"

// What a reader is about to take, once it knows the size.
typedef struct hz_intake {
    const char *name;
    int32_t columns, rows;
    uint64_t reader_bytes; // beside the values
    int32_t copies;        // of the values that it holds at once
} hz_intake;

// The memory that a load takes, with the values there or in scratch files.
uint64_t hz_intake_bytes(const hz_intake *intake, bool is_in_memory);

// Says where the values go, or refuses them. Zeroes go by the load's own limit.
typedef struct hz_gate {
    bool (*admit)(const hz_intake *intake, bool *is_in_memory, void *user, hz_error *error);
    void *user;
} hz_gate;

typedef struct hz_raster {
    hz_gate gate;
    hz_plane values;        // floats in the file's row order; NaN where the file marks a void
    double lowest, highest; // of the format
    bool is_whole;          // the format holds whole numbers
    // All that the file says of its scale: size, cells, curvature and place. With a step, which
    // may be negative, a value stands for base + value * step metres. Zero is unknown.
    hz_heightmap known;
    char *crs_wkt; // that `known` points to, for a reader that allocates it
} hz_raster;

// Checks the size, asks the gate and allocates `values`.
bool hz_raster_allocate(hz_raster *raster, int64_t columns, int64_t rows, uint64_t reader_bytes,
                        const char *name, const hz_load_options *options, hz_error *error);

// Turns the rows' order over, or else that of the columns.
bool hz_raster_flip(hz_raster *raster, bool flips_rows, const hz_hooks *hooks, hz_error *error);

// Sets the scale of a colour encoding; grey changes nothing.
void hz_raster_set_encoding(hz_raster *raster, hz_encoding encoding);

// Replaces each red with what its pixel holds: an encoding's 24 bits, or the median of a grey
// pixel's channels. `white` is the format's highest value. False for a pixel that should be grey
// and is not.
bool hz_merge_colours(float *reds, const float *greens, const float *blues, size_t count,
                      hz_encoding encoding, float white);
bool hz_refuse_colour(const char *path, hz_error *error);

// Readers fill a raster that has only a gate, and may leave `values` for the caller to release when
// they fail.
typedef bool hz_raster_reader(const hz_input *input, const hz_load_options *options,
                              hz_raster *raster, hz_error *error);
hz_raster_reader hz_read_png, hz_read_raw;

// The library's reader for a file, by its first bytes and then by its name, or NULL.
hz_raster_reader *hz_raster_reader_for(const hz_input *input);

bool hz_has_extension(const char *path, const char *lower_case_extension);

// Refuses options for RAW files with any other reader, where they would do nothing.
bool hz_check_raw_options(hz_raster_reader *reader, const hz_load_options *options,
                          const char *path, hz_error *error);

bool hz_load_options_check(const hz_load_options *options, hz_error *error);

// Applies the options. Takes over `values`, even when it fails.
hz_heightmap *hz_raster_to_heightmap(hz_raster *raster, const char *name,
                                     const hz_load_options *options, hz_error *error);

#endif
