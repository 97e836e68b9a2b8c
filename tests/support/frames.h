// Pictures in memory, and their way through the back end.
#ifndef HZ_TESTS_FRAMES_H
#define HZ_TESTS_FRAMES_H

#include "render/gl/program.h"
#include "render/gl/target.h"
#include "tests/support/screen.h"

// Bottom row first. The memory is the test group's.
typedef struct frame {
    int32_t width, height;
    float (*pixels)[4];
} frame;

#define AT_PIXEL(image, x, y) (image).pixels[(ptrdiff_t)(y) * (image).width + (x)]

frame grey_frame(int32_t width, int32_t height, float level);
void fill_frame(frame image, float red, float green, float blue);

// The mean of the green channel.
double mean_light(frame image);

hz_target upload_frame(frame image);
frame download_frame(GLuint texture, int32_t width, int32_t height);

// open_screen and close_screen, with one hz_post for the whole group.
int open_back_end(void **state);
int close_back_end(void **state);
hz_post *back_end(void);

// A style called mine.glsl; and the same, given to the back end.
hz_style *create_style(const char *glsl);
void wear_style(const char *glsl);

// Exposure and sRGB encoding, and nothing else.
hz_post_settings plain_settings(void);

// What hz_post_apply draws, unrounded and decoded to linear light.
frame finish_frame(frame input, const hz_post_settings *settings, float elapsed_s);

#endif
