// No cast shadows.
#include "terrain/pixel.glsl"

float hz_cast_shadow(hz_point point, float level, bool is_lit) {
    return 1.0;
}
