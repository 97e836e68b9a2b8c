// What particle.vert hands on. HZ_PASSED is `out` or `in`.

#define HZ_IS_LIT (!HZ_IS_SHADOW && !HZ_IS_GLOW)

noperspective HZ_PASSED vec2 hz_disc_place; // the particle is the unit disc
flat HZ_PASSED vec4 hz_paint;               // a colour, and the opacity
#if !HZ_IS_GLOW
flat HZ_PASSED float hz_trait; // a flake's radius in pixels, or the phase of a puff's lumps
#endif
#if HZ_IS_OVER
flat HZ_PASSED vec2 hz_fading; // one over its thickness in the scene's depth, and its own depth
#endif
#if HZ_IS_LIT
flat HZ_PASSED vec4 hz_from_source; // and its visibility
flat HZ_PASSED vec4 hz_from_sky;    // likewise
flat HZ_PASSED vec4 hz_from_lamps;  // and the distance
flat HZ_PASSED vec4 hz_veil; // the light that the air adds, and the share that gets through it
#endif
