// For the mask and for shadow maps.
#include "the mask's texel"

uniform sampler2D hz_model_texture;

in vec3 uv_and_softness;
out vec4 texel;

void main() {
    if (texture(hz_model_texture, uv_and_softness.xy).a < 0.5)
        discard;
    texel = hz_mask_texel(uv_and_softness.z);
}
