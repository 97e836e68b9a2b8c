/* Types that every Horizon library shares. There is nothing here to link.
 *
 * Conventions, for all of Horizon:
 * - A sample is a vertex. Row 0 is north and column 0 is west.
 * - World space is right-handed, in metres: +X east, +Y up, +Z south, with its origin at the
 *   north-west vertex.
 * - Azimuth is in degrees clockwise from the grid's north, measured on the ground. Direction k of
 *   N is 360 k / N.
 * - Light is linear from input to tone mapper.
 */
#ifndef HZ_BASE_H
#define HZ_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HZ_VERSION "0.1.0"

#define HZ_SUN_RADIUS_DEG 0.27

typedef struct hz_sun {
    double azimuth_deg, elevation_deg;
    double radius_deg; /* of the disc, which sets the width of the penumbra */
} hz_sun;

typedef enum hz_status {
    HZ_OK,
    HZ_ERROR_ARGUMENT,  /* an option is out of range, or contradicts another */
    HZ_ERROR_NO_SCALE,  /* the file does not say how large its ground is, and nor did the caller */
    HZ_ERROR_IO,        /* the system refused a read or a write */
    HZ_ERROR_FORMAT,    /* the file is damaged, or is not what it has to be */
    HZ_ERROR_LIMIT,     /* the input is past a stated limit */
    HZ_ERROR_MEMORY,    /* an allocation failed */
    HZ_ERROR_CANCELLED, /* the progress hook asked to stop */
    HZ_ERROR_GL         /* a GL feature is missing, or a shader does not build */
} hz_status;

/* Filled in when a call returns false or NULL. Any call accepts NULL in its place. */
typedef struct hz_error {
    hz_status status;
    char message[1024]; /* a sentence that names the cause */
} hz_error;

/* Both functions, or neither. They are called from any thread that runs our tasks. `allocate`
 * returns NULL or memory aligned as malloc's is; `release` never receives NULL. */
typedef struct hz_allocator {
    void *(*allocate)(size_t bytes, void *user);
    void (*release)(void *memory, void *user);
    void *user;
} hz_allocator;

typedef void hz_task(void *context, int32_t index);

/* `run` calls task(context, i) for each i below count, on any threads and in any order, and returns
 * when all have. Tasks never wait for each other. */
typedef struct hz_parallel_for {
    void (*run)(hz_task *task, void *context, int32_t count, void *user);
    void *user;
} hz_parallel_for;

/* `report` is called on the caller's thread with the share done, 0 to 1. Return false to cancel. */
typedef struct hz_progress {
    bool (*report)(float share_done, void *user);
    void *user;
} hz_progress;

typedef enum hz_log_level { HZ_LOG_INFO, HZ_LOG_WARNING } hz_log_level;

/* `write` is called on the caller's thread, with a sentence on something that is not an error. */
typedef struct hz_logger {
    void (*write)(hz_log_level level, const char *message, void *user);
    void *user;
} hz_logger;

/* What a host may take over. All zero means malloc, OpenMP on every core, and silence. */
typedef struct hz_hooks {
    hz_allocator allocator;
    hz_parallel_for parallel_for;
    hz_progress progress;
    hz_logger logger;
    int32_t thread_count; /* tasks to keep in flight; 0 is one for each core */
} hz_hooks;

#ifdef __cplusplus
}
#endif
#endif
