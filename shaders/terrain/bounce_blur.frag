// A binomial blur of 5 x 5, from nine bilinear taps.
uniform sampler2D source;
in vec2 uv;
out vec4 colour;

void main() {
    colour = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 offset = vec2(i % 3 - 1, i / 3 - 1);
        vec2 weights = (6.0 - abs(offset)) / 16.0;
        colour += weights.x * weights.y *
                  textureLod(source, uv + 1.2 * offset / vec2(textureSize(source, 0)), 0.0);
    }
}
