// Edits of every kind, made to a land and to a plain copy of its ground alike.
#ifndef HZ_TESTS_STROKES_H
#define HZ_TESTS_STROKES_H

#include "hz_editor.h"
#include "tests/support/ground.h"

// Adds a cone to the rectangle, or puts level ground at that height where it is void. NaN makes
// voids.
void stroke(hz_editor *editor, const ground *copy, hz_rect rect, float rise_m);

// Past the range and the step, at the borders, and with voids and whole rows of them made and
// filled. The ground is at least 100 x 70. `between` follows each, and may be NULL.
void stroke_all_over(hz_editor *editor, const ground *copy, void (*between)(void *user),
                     void *user);

// Lets the workers run, as the rest of a frame would.
void pause_briefly(void);

#endif
