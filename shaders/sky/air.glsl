// The Earth's air and its shape. Lengths are in kilometres, and a ray's `rise` is its upward part.
#include "common/colour.glsl"

uniform float hz_haze; // the aerosols' optical depth
uniform float hz_camera_altitude_km;

const float HZ_GROUND_KM = 6360.0;
const float HZ_AIR_DEPTH_KM = 100.0;
const vec2 HZ_SCALE_HEIGHTS_KM = vec2(8.0, 1.8); // of molecules, and of aerosols

// The model of Hillaire (2020), table 1, but with each spectrum averaged over sunlight and the
// matching functions of sRGB. His three single wavelengths turn the blue hour purple. Ozone's plain
// average (2.6, 1.67, 0) turns a low sun's haze green, so it is moved a little toward magenta.
const vec3 HZ_RAYLEIGH_PER_KM = vec3(7.17, 13.76, 32.53) * 1e-3;
const vec3 HZ_OZONE_PER_KM = vec3(2.3, 1.88, 0.04) * 1e-3;
const vec3 HZ_AEROSOL_COLOUR = vec3(0.86, 1.0, 1.25); // an Angstrom exponent of 1
const float HZ_AEROSOL_ALBEDO = 0.9;

vec2 hz_air_density(float altitude_km) {
    return exp(-altitude_km / HZ_SCALE_HEIGHTS_KM);
}

// `amounts` are of molecules and of aerosols, against sea level's. Densities give the result per
// kilometre, and densities times lengths an optical depth.
vec3 hz_air_extinction(vec2 amounts) {
    return HZ_RAYLEIGH_PER_KM * amounts.x +
           HZ_AEROSOL_COLOUR * (hz_haze / HZ_SCALE_HEIGHTS_KM.y * amounts.y);
}

vec3 hz_air_scattering(vec2 amounts) {
    return hz_air_extinction(amounts * vec2(1.0, HZ_AEROSOL_ALBEDO));
}

vec3 hz_ozone_absorption(float altitude_km) {
    return HZ_OZONE_PER_KM * max(0.0, 1.0 - abs(altitude_km - 25.0) / 15.0);
}

// Of the ray that grazes the planet.
float hz_horizon_rise(float altitude_km) {
    return -sqrt(altitude_km * (2.0 * HZ_GROUND_KM + altitude_km)) / (HZ_GROUND_KM + altitude_km);
}

// A table's first and last texels lie on the ends of its range.
vec4 hz_read_table(sampler2D table, vec2 size, vec2 place) {
    return textureLod(table, (place * (size - 1.0) + 0.5) / size, 0.0);
}
