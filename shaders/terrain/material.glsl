// What the ground is made of.
#include "terrain/surface.glsl"

struct hz_material {
    vec3 albedo;
    vec3 normal;
    float roughness;
};

// For each texture that repeats: where the camera is in a repeat, and repeats to a metre.
uniform vec4 hz_tilings[8];
uniform sampler2DArray hz_colour_map;
uniform sampler2DArray hz_noise; // from noise.frag

vec3 hz_tile_place(int tiling, hz_point point) {
    return point.from_camera_m * hz_tilings[tiling].w + hz_tilings[tiling].xyz;
}

// For a pixel that covers this share of a repeat. It is a little sharp, as anti-aliasing softens. A
// whole level takes half the texels.
float hz_noise_level(float pixel_share) {
    float level = log2(pixel_share * HZ_NOISE_SIDE) - 0.4;
    return HZ_IS_COARSE != 0 ? ceil(level) : level;
}

// The shares of the projections along x, y and z. Most ground takes just one, and few take three.
vec3 hz_projection_shares(vec3 normal) {
    vec3 lean = abs(normal) * vec3(1.0, 1.15, 1.0);
    vec3 shares = max(lean - 0.75 * max(max(lean.x, lean.y), lean.z), 0.0);
    return shares / (shares.x + shares.y + shares.z);
}

// A projection's right and down in world axes. On a cliff, the image stands upright.
mat2x3 hz_projection_axes(int axis, vec3 normal) {
    if (axis == 1)
        return mat2x3(1.0, 0.0, 0.0, 0.0, 0.0, 1.0);
    vec3 right = axis == 0 ? vec3(0.0, 0.0, normal.x < 0.0 ? 1.0 : -1.0)
                           : vec3(normal.z < 0.0 ? -1.0 : 1.0, 0.0, 0.0);
    return mat2x3(right, vec3(0.0, -1.0, 0.0));
}

// Tips a normal by the part of `lean` that lies along the ground.
vec3 hz_lean_normal(vec3 normal, vec3 lean) {
    return normalize(normal + lean - normal * dot(lean, normal));
}

// An image whose corner pixels lie on the map's corners.
vec4 hz_draped(sampler2DArray image, int layer, hz_point point, hz_footprint pixel) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 per_m = hz_cell_m.zw / (hz_map_size.xy - 1.0);
    return textureGrad(image, vec3((point.uv * (size - 1.0) + 0.5) / size, layer),
                       pixel.across_m.xz * per_m, pixel.up_m.xz * per_m);
}

#if HZ_LAYER_COUNT
#include "terrain/layers.glsl"
#else
#include "terrain/default_ground.glsl"
#endif

#include "the material hook"

hz_material hz_material_at(hz_point point, hz_footprint pixel) {
    hz_material material = hz_ground_material(point, pixel);
#if HZ_HAS_MATERIAL_HOOK
    hz_host_material(point, material);
    material.normal = normalize(material.normal);
#endif
    return material;
}
