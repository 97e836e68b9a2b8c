// Presets that trade the picture's finish for speed.
#ifndef HZ_TOOLS_QUALITY_H
#define HZ_TOOLS_QUALITY_H

#include <stdint.h>

typedef enum quality { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } quality;

#define QUALITY_NAMES "low|medium|high"

struct scene;

// Lowers a scene's settings to its preset, and `size` to that at which its light is drawn. High
// changes nothing.
void quality_apply(struct scene *shown, int32_t size[2]);

#endif
