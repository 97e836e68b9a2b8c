// What the window has to say, for a few seconds each.
#ifndef HZ_TOOLS_NOTICES_H
#define HZ_TOOLS_NOTICES_H

#include "bake/core/support.h"

// News and trouble go to standard error too. A hint takes the place of the last one.
typedef enum notice_kind { NOTICE_HINT, NOTICE_NEWS, NOTICE_TROUBLE } notice_kind;

enum { MOST_NOTICES = 3 };

typedef struct notice {
    notice_kind kind;
    double left_s;
    char text[1280];
} notice;

// Zeroed is none. The oldest comes first.
typedef struct notices {
    notice items[MOST_NOTICES];
    int32_t count;
} notices;

// Saying again what is still on show only keeps it there.
HZ_PRINTF(3) void notices_add(notices *all, notice_kind kind, const char *format, ...);

void notices_age(notices *all, double elapsed_s);

#endif
