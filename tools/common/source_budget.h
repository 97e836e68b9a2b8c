// Keeps a whole process within --memory, or else within what the machine has.
#ifndef HZ_TOOLS_SOURCE_BUDGET_H
#define HZ_TOOLS_SOURCE_BUDGET_H

#include "tools/common/source.h"

// Once the input's size is known, plans the job or refuses it. Sets the source's plan and overhead,
// and its options' threads and memory.
bool source_plan(source *input, const source_settings *settings, const hz_intake *intake,
                 hz_error *error);

#endif
