// The sizes that the sky's C and GLSL share. Macros, so that they can become text.
#ifndef HZ_SKY_LAYOUT_H
#define HZ_SKY_LAYOUT_H

#include "render/gl/source.h"

#define HZ_TRANSMITTANCE_COLUMNS 128
#define HZ_TRANSMITTANCE_ROWS 48
#define HZ_SCATTERING_COLUMNS 48
#define HZ_SCATTERING_ROWS 16
#define HZ_HAZE_SLICES 30
#define HZ_SLICES_PER_PASS 6 // GL 3.3 has eight draw buffers, and two carry the ray on

#define HZ_SKY_DEFINES                                                                             \
    HZ_GLSL_DEFINE(HZ_TRANSMITTANCE_COLUMNS)                                                       \
    HZ_GLSL_DEFINE(HZ_TRANSMITTANCE_ROWS)                                                          \
    HZ_GLSL_DEFINE(HZ_SCATTERING_COLUMNS)                                                          \
    HZ_GLSL_DEFINE(HZ_SCATTERING_ROWS)                                                             \
    HZ_GLSL_DEFINE(HZ_HAZE_SLICES) HZ_GLSL_DEFINE(HZ_SLICES_PER_PASS)

#endif
