// What particle.vert hands on. HZ_PASSED is `out` or `in`.

#define HZ_IS_LIT (!HZ_IS_SHADOW && !HZ_IS_GLOW)
#define HZ_IS_PUFF (HZ_IS_FLAKE + HZ_IS_GLOW == 0)

flat HZ_PASSED vec4 hz_paint; // a colour, and the opacity
#if HZ_IS_PUFF
noperspective HZ_PASSED vec3 hz_disc_place; // the puff is the unit disc; and its lumps' phase
#else
flat HZ_PASSED vec4 hz_ellipse;   // its centre in the window, and its long axis over its radius
flat HZ_PASSED float hz_slimness; // its length over its width
#endif
#if HZ_IS_OVER
flat HZ_PASSED vec2 hz_fading; // one over its thickness in the scene's depth, and its own depth
#endif

// A style may take derivatives, so it runs for each pixel. It gets the direct light and the sky's,
// each with its visibility; the lamps', with the distance; and what the air adds and lets through.
#if HZ_IS_STYLED
flat HZ_PASSED vec4 hz_lights[4];
#endif
