// The sphere of the stars, and patterns on spheres.

// From equatorial axes (x to the equinox, z to the north pole) to the world's.
uniform mat3 hz_from_equatorial;

// In equatorial axes, as columns: the galaxy's centre, the way along it, and its north pole.
const mat3 HZ_GALAXY =
    mat3(-0.05488, -0.87344, -0.48384, 0.49411, -0.44483, 0.74698, -0.86767, -0.19808, 0.45598);

// Three numbers from 0 to 1: pcg3d, of Jarzynski and Olano (2020).
vec3 hz_random(uvec3 v) {
    v = v * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v ^= v >> 16u;
    }
    return vec3(v >> 8u) / 16777216.0;
}

// Cloudy, from about -1 to 1: waves, each turned and bent by those before it.
float hz_mottle(vec3 place) {
    const mat3 turn = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) * (2.1 / 3.0);
    float sum = 0.0;
    for (float weight = 0.4; weight > 0.1; weight *= 0.7) {
        vec3 waves = sin(place);
        sum += weight * dot(waves, waves.yzx);
        place = turn * place + 1.3 * waves.zxy + 1.7;
    }
    return sum;
}
