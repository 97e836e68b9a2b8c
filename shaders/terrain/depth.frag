// Depth alone.
#include "terrain/pixel.glsl"

void main() {
    hz_cut_gaps(hz_vertex);
}
