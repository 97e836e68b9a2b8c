// The entry point of a pass that render/gl/kernel.h runs. The file that includes this defines
// hz_kernel, for the texel whose centre is `place`. It does not discard, or as a rule take
// derivatives.

void hz_kernel(vec2 place, inout vec4 first, inout vec4 second);

#ifdef HZ_IS_COMPUTE
layout(local_size_x = 8, local_size_y = 8) in;

writeonly uniform image2D hz_first_image, hz_second_image;
uniform vec2 hz_kernel_origin; // where it starts in the images, for a caller that sets this
uniform vec3 hz_kernel_size;   // then 1 if there is a second image

void main() {
    // Those past the edge repeat a texel, so that a whole group meets any barrier.
    ivec2 texel = min(ivec2(gl_GlobalInvocationID.xy), ivec2(hz_kernel_size.xy) - 1);
    vec4 first = vec4(0.0), second = vec4(0.0);
    hz_kernel(vec2(texel) + 0.5, first, second);
    if (texel != ivec2(gl_GlobalInvocationID.xy))
        return;
    texel += ivec2(hz_kernel_origin);
    imageStore(hz_first_image, texel, first);
    if (hz_kernel_size.z > 0.0)
        imageStore(hz_second_image, texel, second);
}
#else
layout(location = 0) out vec4 hz_first;
layout(location = 1) out vec4 hz_second;

void main() {
    hz_first = hz_second = vec4(0.0);
    hz_kernel(gl_FragCoord.xy, hz_first, hz_second);
}
#endif
