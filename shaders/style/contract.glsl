// What a style is given, and what it may call. Directions are unit vectors in world axes. Light is
// linear, and is what a white, matte surface would send back.
//
// A style defines any of these, and each one that it leaves out is as in natural.glsl:
//     vec3 hz_style_surface(hz_shading s)    the light that leaves a surface
//     vec3 hz_style_water(hz_water_look w)   the light that leaves water
//     vec3 hz_style_screen(hz_pixel p)       the pixel's light, before anti-aliasing
//     vec3 hz_style_grade(vec3 light)        exposed light, in which middle grey is 0.18
#include "common/colour.glsl"

struct hz_shading {
    vec3 albedo;
    vec3 normal;
    float roughness; // from 0, a mirror, to 1, which has no highlight
    vec3 to_eye;
    vec3 to_light;            // the sun or the moon
    vec3 direct;              // from that light, unshadowed, on a surface that faces it
    float direct_visibility;  // 0 to 1
    vec3 ambient;             // from the whole sky, unshadowed, for this normal
    float ambient_visibility; // 0 to 1
    vec3 lamps;               // on this surface, with their shadows and angles
    // The sky's light on open, level ground. It is alike all over the scene, and does not follow
    // the eye, so stops that are counted from it mean the same by day and by night.
    vec3 open_ambient;
    vec3 position_m;  // from the map's corner; y is the altitude
    float distance_m; // from the eye
};

struct hz_water_look {
    hz_shading body; // its albedo is the water's colour, with whatever of the bed shows through
    float depth_m;   // straight down
    float shore_m;   // about how far the shore is
    float foam;      // the share that it covers, 0 to 1
    float fresnel;   // the share of the view that is reflected, 0 to 1
    vec3 reflection; // what a perfect mirror would show, less the sun and the moon
    vec3 glint;      // their highlight, with its Fresnel share but without their shadow
    float time_s;
};

struct hz_pixel {
    vec3 light;       // not yet exposed
    float distance_m; // along the view's axis; HZ_FAR_M where nothing is drawn
    vec3 direction;   // of the pixel's ray
    vec2 place;       // in pixels, from the lower left
    vec2 size;        // of the picture, in pixels
    float exposure;   // what the light will be multiplied by, as of the last frame
    float time_s;
};

const float HZ_FAR_M = 1e9;

// For the screen pass alone: the same of the pixel that is this many to the right and up. Light is
// interpolated between pixels.
vec3 hz_light_beside(vec2 pixels);
float hz_distance_beside_m(vec2 pixels);

// All the light that reaches a surface. Each shadow dims only its own light.
vec3 hz_incoming_light(hz_shading s) {
    return s.direct * (max(dot(s.normal, s.to_light), 0.0) * s.direct_visibility) +
           s.ambient * s.ambient_visibility + s.lamps;
}

// The highlight of a dielectric, as a share of the direct light: the GGX lobe over the squared
// length of the unnormalised half vector, which stands for masking and Fresnel (Kelemen and
// Szirmay-Kalos 2001). It fades out toward a roughness of 1.
float hz_highlight(hz_shading s) {
    const float reflectance = 0.04;
    vec3 halfway = s.to_light + s.to_eye;
    float length2 = max(dot(halfway, halfway), 1e-4);
    float along = dot(s.normal, halfway);
    float alpha = max(s.roughness * s.roughness, 0.01);
    float lobe = alpha / (along * along / length2 * (alpha * alpha - 1.0) + 1.0);
    return lobe * lobe * (reflectance - reflectance * alpha) / max(length2, 0.4) *
           max(dot(s.normal, s.to_light), 0.0) * s.direct_visibility;
}

vec3 hz_natural_surface(hz_shading s) {
    vec3 light = s.albedo * hz_incoming_light(s);
    if (s.direct_visibility > 0.0)
        light += s.direct * hz_highlight(s);
    return light;
}

vec3 hz_natural_water(hz_water_look w) {
    const float foam_albedo = 0.8;
    w.body.normal = vec3(0.0, 1.0, 0.0); // light scatters back from below the ripples
    vec3 light = hz_incoming_light(w.body);
    vec3 clear =
        mix(w.body.albedo * light, w.reflection, w.fresnel) + w.glint * w.body.direct_visibility;
    return mix(clear, foam_albedo * light, w.foam);
}
