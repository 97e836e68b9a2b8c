// Linear light has the primaries of sRGB.

const float HZ_PI = 3.14159265;
const float HZ_BRIGHTEST = 60000.0; // within a half float

float hz_luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// One bad pixel must not spread through a blur or an average.
vec3 hz_finite_light(vec3 light) {
    return clamp(mix(light, vec3(0.0), isnan(light)), 0.0, HZ_BRIGHTEST);
}

// IEC 61966-2-1.
vec3 hz_srgb_encode(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light,
               lessThan(light, vec3(0.0031308)));
}

// For base colours: plain sRGB decoding.
vec3 hz_colour_from_srgb(vec3 srgb) {
    return mix(pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), srgb / 12.92,
               lessThanEqual(srgb, vec3(0.04045)));
}

// For lights, water and tints: the brightest channel is the intensity, and only the hue is decoded.
vec3 hz_light_from_srgb(vec3 srgb) {
    float intensity = max(max(srgb.r, srgb.g), srgb.b);
    return intensity > 0.0 ? intensity * hz_colour_from_srgb(srgb / intensity) : vec3(0.0);
}
