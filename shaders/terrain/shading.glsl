// The light on a point of the terrain or its water, as a style takes it.
#include "common/camera.glsl"
#include "sky/light.glsl"
#include "style/style.glsl"
#include "terrain/material.glsl"
#include "terrain/parts.glsl"
#include "terrain/sky_light.glsl"

uniform float hz_origin_altitude_m;

hz_shading hz_shading_of(hz_point point, hz_material material, float direct_visibility) {
    vec2 uncovered = hz_uncovered(point.from_camera_m);
    hz_shading s;
    s.albedo = material.albedo;
    s.normal = material.normal;
    s.roughness = material.roughness;
    s.to_eye = hz_toward_eye(point.from_camera_m);
    s.to_light = hz_to_light;
    s.direct = hz_direct_light(point.local_m.y + hz_origin_altitude_m);
    s.direct_visibility = direct_visibility * uncovered.x;
    s.ambient = hz_ambient_light(material.normal);
    s.ambient_visibility = point.sky_visibility * uncovered.y;
    s.lamps = hz_lamp_light(point.from_camera_m, material.normal);
    s.open_ambient = hz_open_sky_light();
    s.position_m = point.local_m;
    s.distance_m = length(point.from_camera_m);
    return s;
}

// The same for the ground itself, whose horizons say more.
hz_shading hz_ground_shading(hz_point point, hz_material material, float direct_visibility,
                             float level) {
    hz_shading s = hz_shading_of(point, material, direct_visibility);
    // Bumps that lean away from the ground's own normal see less of the sky.
    float facing = dot(material.normal, point.normal);
    s.ambient =
        hz_seen_sky_light(point, material.normal, level) * (facing * facing) +
        hz_bounced_light(point, material.albedo, s.direct) / max(point.sky_visibility, 0.02);
    return s;
}

vec3 hz_hazy(vec3 light, vec3 from_camera_m) {
    return hz_is_orthographic ? light : hz_through_haze(light, from_camera_m);
}
