// A square for a prop's footprint, seen from above.
#include "props/instance.glsl"

out vec2 place;
out vec2 heights_m; // the altitude of its top, and its own height

void main() {
    place = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec3 top_m = hz_placed(vec3(place * hz_model_size_m.x, hz_model_size_m.y).xzy);
    heights_m = vec2(top_m.y, hz_model_size_m.y * hz_prop_place.w);
    gl_Position = vec4((hz_to_clip * vec4(top_m, 1.0)).xy, 0.0, 1.0);
}
