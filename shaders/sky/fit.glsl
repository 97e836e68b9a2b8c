// The sky as its mean radiance plus five shapes, so that its light through any opening is a dot
// product (Sloan, Kautz and Snyder 2002). With g = (1 - sin elevation)^HZ_GLOW_POWER and a heading
// (x, z), the shapes are g, g x, g z, g (x^2 - z^2) and g 2xz: a sunset's colour lies along the
// horizon, and follows these far better than as many spherical harmonics.

layout(std140) uniform hz_sky_fit {
    vec4 hz_sky_terms[6];
};

// Of g, over the whole sky from level ground.
const float HZ_OPEN_GLOW = 2.0 / float((HZ_GLOW_POWER + 1) * (HZ_GLOW_POWER + 2));

// The mean radiance through an opening, from the means of the shapes over it.
vec3 hz_fitted_light(float glow, vec2 lean, vec2 stretch) {
    return max(hz_sky_terms[0].rgb + hz_sky_terms[1].rgb * (glow - HZ_OPEN_GLOW) +
                   hz_sky_terms[2].rgb * lean.x + hz_sky_terms[3].rgb * lean.y +
                   hz_sky_terms[4].rgb * stretch.x + hz_sky_terms[5].rgb * stretch.y,
               0.3 * hz_sky_terms[0].rgb);
}
