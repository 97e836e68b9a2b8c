// Copies an image to another size. One that lies on the map keeps its corners there.
uniform sampler2D source;
uniform bool tiles;
in vec2 uv;
out vec4 colour;

void main() {
    vec2 step = vec2(dFdx(uv.x), dFdy(uv.y));
    vec2 size = vec2(textureSize(source, 0));
    vec2 place = (uv - 0.5 * step) / max(1.0 - step, 1e-6);
    colour = textureLod(source, tiles ? uv : (place * (size - 1.0) + 0.5) / size, 0.0);
}
