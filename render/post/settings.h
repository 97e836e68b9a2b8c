#ifndef HZ_POST_SETTINGS_H
#define HZ_POST_SETTINGS_H

#include "hz_post.h"

// False, with its name and its range, for the first setting that is out of range.
bool hz_post_settings_check(const hz_post_settings *settings, hz_error *error);

#endif
