// Adds one direction to the share of the sky that is hidden.

uniform sampler2D hz_model_texture;
uniform float hz_direction_share;

in vec2 uv;
out vec4 hidden;

void main() {
    if (textureLod(hz_model_texture, uv, 0.0).a < 0.5)
        discard;
    hidden = vec4(hz_direction_share);
}
