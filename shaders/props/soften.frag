// A level of the mask at a quarter of its size: a tent over 6 x 6 texels, in nine fetches.

uniform sampler2DArray sharp;
uniform float level;

in vec2 uv;
out vec4 soft;

void main() {
    vec2 reach = 2.0 / vec2(textureSize(sharp, 0).xy);
    soft = vec4(0.0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            soft += (x == 0 ? 0.4375 : 0.28125) * (y == 0 ? 0.4375 : 0.28125) *
                    textureLod(sharp, vec3(uv + vec2(x, y) * reach, level), 0.0);
}
