// A kernel that knows the exposure. As a fragment shader, it follows exposed.vert.
#include "common/kernel.glsl"

#ifdef HZ_IS_COMPUTE
#include "post/exposure.glsl"
#define hz_exposure hz_read_eye().x
#else
flat in float hz_exposure;
#endif
