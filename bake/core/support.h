// Errors, allocation and small arithmetic. Inline, so that libhzrender shares it without linking
// libhzbake.
#ifndef HZ_SUPPORT_H
#define HZ_SUPPORT_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bake/core/compiler.h"
#include "hz_base.h"

#define HZ_PI 3.14159265358979323846
#define HZ_RAD_PER_DEG (HZ_PI / 180)
#define HZ_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

HZ_PRINTF(3)
static inline void hz_set_error(hz_error *error, hz_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

// Records an error and is false, for `return HZ_FAIL(...)`.
#define HZ_FAIL(...) (hz_set_error(__VA_ARGS__), false)

HZ_PRINTF(3)
static inline void hz_log(const hz_hooks *hooks, hz_log_level level, const char *format, ...) {
    if (!hooks->logger.write)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hooks->logger.write(level, message, hooks->logger.user);
}

// Uninitialised memory for `count` items, or NULL and an error.
static inline void *hz_allocate(const hz_allocator *allocator, size_t count, size_t item_bytes,
                                hz_error *error) {
    void *memory = NULL;
    if (count <= SIZE_MAX / 2 / item_bytes) {
        const size_t bytes = count ? count * item_bytes : 1;
        memory = allocator->allocate ? allocator->allocate(bytes, allocator->user) : malloc(bytes);
    }
    if (!memory)
        hz_set_error(error, HZ_ERROR_MEMORY, "out of memory: could not get another %.1f MiB",
                     (double)count * (double)item_bytes / (1 << 20));
    return memory;
}

static inline void *hz_allocate_zeroed(const hz_allocator *allocator, size_t count,
                                       size_t item_bytes, hz_error *error) {
    void *memory = hz_allocate(allocator, count, item_bytes, error);
    return memory ? memset(memory, 0, count * item_bytes) : NULL;
}

static inline void hz_release(const hz_allocator *allocator, void *memory) {
    if (!memory)
        return;
    if (allocator->release)
        allocator->release(memory, allocator->user);
    else
        free(memory);
}

static inline char *hz_copy_text(const hz_allocator *allocator, const char *text, hz_error *error) {
    const size_t bytes = strlen(text) + 1;
    char *copy = hz_allocate(allocator, bytes, 1, error);
    return copy ? memcpy(copy, text, bytes) : NULL;
}

static inline void hz_prefetch(const void *start, size_t bytes) {
    const size_t cache_line_bytes = 64;
    for (size_t offset = 0; offset < bytes; offset += cache_line_bytes)
        HZ_PREFETCH((const char *)start + offset);
    HZ_PREFETCH((const char *)start + bytes - 1);
}

static inline int32_t hz_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t hz_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t hz_clamp(int32_t value, int32_t lowest, int32_t highest) {
    return hz_min(hz_max(value, lowest), highest);
}

// The remainder from 0 to period - 1, for negative values too.
static inline int32_t hz_modulo(int32_t value, int32_t period) {
    return (value % period + period) % period;
}

static inline int32_t hz_divide_up(int32_t value, int32_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline int32_t hz_round_up(int32_t value, int32_t multiple) {
    return hz_divide_up(value, multiple) * multiple;
}

#endif
