// Eye adaptation. The picture's mean log brightness is reduced to one pixel, and never read back.
#ifndef HZ_POST_EYE_H
#define HZ_POST_EYE_H

#include "render/post/pass.h"

typedef struct hz_eye {
    hz_kernel meter, reduce, adapt;
    hz_target grid, blocks;
    hz_target states[2]; // the present one, and the one before
    bool has_adapted;
} hz_eye;

// Starts from zeroes. Release it either way.
bool hz_eye_init(hz_eye *eye, const hz_context *context, hz_error *error);
void hz_eye_release(hz_eye *eye, const hz_context *context);

void hz_eye_adapt(hz_eye *eye, hz_context *context, hz_picture seen, const hz_adaptation *settings,
                  float elapsed_s);

hz_exposure hz_eye_exposure(const hz_eye *eye, const hz_post_settings *settings);

// For filters that must know roughly where white is. It leaves out a bias on top of adaptation, so
// that a stop more is exactly twice the light.
hz_exposure hz_eye_gain(const hz_eye *eye, const hz_post_settings *settings);

#endif
