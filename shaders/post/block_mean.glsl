// The mean of a square of HZ_METER_BLOCK texels a side, taken four at a time.
vec3 hz_block_mean(sampler2D grid, vec2 block) {
    vec2 texel = 1.0 / vec2(textureSize(grid, 0));
    vec3 sum = vec3(0.0);
    for (int y = 1; y < HZ_METER_BLOCK; y += 2)
        for (int x = 1; x < HZ_METER_BLOCK; x += 2)
            sum += textureLod(grid, (block * float(HZ_METER_BLOCK) + vec2(x, y)) * texel, 0.0).rgb;
    return sum * 4.0 / float(HZ_METER_BLOCK * HZ_METER_BLOCK);
}
