// The valley's ground, in a painter's colours: fresh grass, woods, and a blue volcano under snow.

void hz_host_material(hz_point point, inout hz_material material) {
    // The default ground's mottling breaks up each edge.
    float mottle = clamp(material.albedo.g / 0.12, 0.4, 1.6) - 1.0;
    float height_m = point.local_m.y;
    vec3 colour = mix(vec3(0.17, 0.27, 0.07), vec3(0.07, 0.16, 0.08),
                      smoothstep(12.0, 70.0, height_m - 40.0 * mottle));
    colour = mix(colour, vec3(0.11, 0.13, 0.22), smoothstep(170.0, 300.0, height_m + 40.0 * mottle));
    colour = mix(colour, vec3(0.8), step(420.0, height_m + 900.0 * (0.9 - point.sky_visibility)));
    colour = mix(vec3(0.36, 0.31, 0.22), colour, smoothstep(0.35, 0.5, height_m + 0.3 * mottle));
    material = hz_material(colour, mix(material.normal, point.normal, 0.8), 1.0);
}
