// The sky as the camera sees it: a table by azimuth, and by elevation from the planet's horizon.
#include "sky/air.glsl"

uniform sampler2D hz_view_table; // radiance, and what multiplies a star's light
uniform vec2 hz_view_table_size;

const float HZ_HORIZON_PLACE = 0.25;

// The tangent of half the elevation: nearly as even as the angle, and cheaper.
float hz_half_slope(float rise) {
    return rise / (1.0 + sqrt(max(1.0 - rise * rise, 0.0)));
}

// Square roots put most rows near the horizon.
vec4 hz_read_view(vec3 direction) {
    float horizon = hz_half_slope(hz_horizon_rise(hz_camera_altitude_km));
    float offset = hz_half_slope(direction.y) - horizon;
    float side = offset < 0.0 ? -1.0 : 1.0;
    float row = mix(HZ_HORIZON_PLACE, 0.5 + 0.5 * side, sqrt(offset / (side - horizon)));
    float column = 0.5 + atan(direction.x, direction.z + 1e-20) / (2.0 * HZ_PI);
    return hz_read_table(hz_view_table, hz_view_table_size, vec2(column, row));
}

vec3 hz_view_direction(vec2 place) {
    float horizon = hz_half_slope(hz_horizon_rise(hz_camera_altitude_km));
    float side = place.y < HZ_HORIZON_PLACE ? -1.0 : 1.0;
    float root = (place.y - HZ_HORIZON_PLACE) / (0.5 + 0.5 * side - HZ_HORIZON_PLACE);
    float slope = mix(horizon, side, root * root);
    float turn = (place.x - 0.5) * 2.0 * HZ_PI;
    return vec3(vec2(sin(turn), cos(turn)) * (1.0 - slope * slope), 2.0 * slope).xzy /
           (1.0 + slope * slope);
}
