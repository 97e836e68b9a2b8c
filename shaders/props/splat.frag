// Footprints add up as optical depths, so each hides its share of what the others leave.

uniform sampler2D hz_model_texture;

in vec2 place;
in vec2 heights_m;
out vec4 sums;

void main() {
    float rim = clamp(2.0 - 2.0 * dot(place, place), 0.0, 1.0);
    float hidden = min(texture(hz_model_texture, 0.5 + 0.5 * place).r * rim, 0.85);
    sums = -log(1.0 - hidden) * vec4(1.0, heights_m, 0.0);
}
