// The keys, as --help and the window list them.
#ifndef HZ_TOOLS_KEYS_H
#define HZ_TOOLS_KEYS_H

#include <stdint.h>

typedef struct key_line {
    const char *keys, *effect;
} key_line;

extern const key_line key_help[];
extern const int32_t key_help_count;

#endif
