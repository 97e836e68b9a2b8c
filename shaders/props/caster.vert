// A prop's silhouette.
#include "props/instance.glsl"

out vec3 uv_and_softness;

void main() {
    uv_and_softness = vec3(hz_model_uv, hz_model_traits.z * hz_prop_place.w);
    gl_Position = hz_to_clip * vec4(hz_placed(hz_model_position_m), 1.0);
}
