// The sky as a constant plus six shapes, so that its light through any opening is a dot product
// (Sloan, Kautz and Snyder 2002). With g = 1 - sin(elevation) and a heading (x, z), the shapes are
// a high and a low glow, which are powers of g, and a third power times x, z, x^2 - z^2 and 2xz. A
// sunset's colour lies along the horizon, where these can follow it.

layout(std140) uniform hz_sky_fit {
    vec4 hz_sky_terms[7]; // the first is the light on open, level ground
};

// The mean radiance through an opening, from how far the means of the shapes over it are from those
// over the whole sky.
vec3 hz_fitted_light(vec2 glows, vec2 lean, vec2 stretch) {
    return max(hz_sky_terms[0].rgb + hz_sky_terms[1].rgb * glows.x + hz_sky_terms[2].rgb * glows.y +
                   hz_sky_terms[3].rgb * lean.x + hz_sky_terms[4].rgb * lean.y +
                   hz_sky_terms[5].rgb * stretch.x + hz_sky_terms[6].rgb * stretch.y,
               0.3 * hz_sky_terms[0].rgb);
}
