// The hook of hz_particles_set_shadows, on a terrain. The mask's and the lamps' GLSL go before it.
#include "terrain/host.glsl"

void hz_particle_light(vec3 from_camera_m, inout float direct_visibility,
                       inout float sky_visibility, inout vec3 lamps) {
    vec2 uncovered = hz_uncovered(from_camera_m);
    direct_visibility = hz_terrain_sun_visibility(from_camera_m) * uncovered.x;
    sky_visibility = hz_terrain_sky_visibility(from_camera_m) * uncovered.y;
#if HZ_HAS_LAMPS
    // From above and from below, and for smoke from the side too.
    lamps = hz_lamp_light(from_camera_m, vec3(0.0, 1.0, 0.0)) +
            hz_lamp_light(from_camera_m, vec3(0.0, -1.0, 0.0));
#if !HZ_IS_FLAKE
    lamps += hz_lamp_light(from_camera_m, hz_toward_eye(from_camera_m));
#endif
    lamps *= 0.5;
#endif
}
