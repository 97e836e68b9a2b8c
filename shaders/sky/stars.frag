in vec2 offset;
flat in vec3 peak;
out vec4 colour;

void main() {
    colour = vec4(peak * exp(-0.5 * dot(offset, offset)), 0.0);
}
