// Splat layers, triplanar on cliffs. Only those with some weight are fetched.

uniform sampler2DArray hz_layer_weights;
uniform sampler2DArray hz_layer_colours;
uniform sampler2DArray hz_layer_normals;
uniform vec4 hz_layer_roughness[2];

hz_material hz_ground_material(hz_point point, hz_footprint pixel) {
    vec4 weights[2] = vec4[2](hz_draped(hz_layer_weights, 0, point, pixel), vec4(0.0));
#if HZ_LAYER_COUNT > 4
    weights[1] = hz_draped(hz_layer_weights, 1, point, pixel);
#endif
    float total = 0.0;
    for (int layer = 0; layer < HZ_LAYER_COUNT; layer++)
        total += weights[layer / 4][layer % 4];
    weights[0].x += max(0.004 - total, 0.0); // unpainted ground is the first layer
    total = max(total, 0.004);

    vec3 shares = hz_projection_shares(point.normal);
    hz_material material = hz_material(vec3(0.0), vec3(0.0), 0.0);
    for (int layer = 0; layer < HZ_LAYER_COUNT; layer++) {
        float weight = weights[layer / 4][layer % 4] / total;
        material.roughness += weight * hz_layer_roughness[layer / 4][layer % 4];
        for (int axis = 0; axis < 3 && weight > 0.0; axis++) {
            if (shares[axis] == 0.0)
                continue;
            mat2x3 axes = hz_projection_axes(axis, point.normal);
            vec3 place = vec3(hz_tile_place(layer, point) * axes, layer);
            vec2 across = pixel.across_m * axes * hz_tilings[layer].w;
            vec2 up = pixel.up_m * axes * hz_tilings[layer].w;
            vec3 bump = textureGrad(hz_layer_normals, place, across, up).xyz * (255.0 / 127.0) -
                        128.0 / 127.0;
            material.albedo +=
                weight * shares[axis] * textureGrad(hz_layer_colours, place, across, up).rgb;
            material.normal +=
                weight * shares[axis] * (axes * (bump.xy * vec2(1.0, -1.0) / max(bump.z, 0.2)));
        }
    }
#if HZ_HAS_COLOUR_MAP
    material.albedo *= hz_draped(hz_colour_map, 0, point, pixel).rgb;
#endif
    material.normal = hz_lean_normal(point.normal, material.normal);
    return material;
}
