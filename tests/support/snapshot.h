// The GL state that a host may have set, to compare before and after our calls.
#ifndef HZ_TESTS_SNAPSHOT_H
#define HZ_TESTS_SNAPSHOT_H

#include "render/gl/context.h"

typedef struct snapshot {
    GLint values[96][4];
} snapshot;

snapshot take_snapshot(const GladGLContext *gl);

#endif
