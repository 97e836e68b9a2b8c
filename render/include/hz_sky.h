/* The light that falls on a scene: the host's own, or that of an Earth-like atmosphere by day and
 * by night.
 *
 *     hz_sky *sky = hz_sky_create(gl, &error);
 *     hz_sky_settings settings = hz_sky_defaults();
 *     // Each frame:
 *     settings.heavens = hz_heavens_of_sun(&sun); // or from hz_almanac
 *     hz_sky_update(sky, &settings, &camera, &error);
 *     hz_light light = hz_sky_light(sky);
 *     // Draw what it lights, and then:
 *     hz_sky_draw(sky, &camera);
 *
 * White ground at noon shows about 3. docs/sky.md has the model.
 */
#ifndef HZ_SKY_H
#define HZ_SKY_H

#include "hz_almanac.h"
#include "hz_context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hz_sky hz_sky;

typedef struct hz_light {
    hz_sun source; /* the one light that casts shadows */
    /* What a white, matte surface sends back, in linear light: */
    float direct[3];   /* from the source, when it faces it */
    float ambient[3];  /* from the whole sky, when it is level */
    const hz_sky *sky; /* optional: gives both in their place, and adds haze */
} hz_light;

/* Plain daylight with no atmosphere, at levels where an albedo up to 0.35 needs no tone mapping. */
hz_light hz_light_of_sun(double azimuth_deg, double elevation_deg);

/* ---- Settings -------------------------------------------------------------------------------- */

/* How finely the sky and the light shafts are worked out. Low suits software rasterisers. */
typedef enum hz_sky_quality { HZ_SKY_LOW, HZ_SKY_MEDIUM, HZ_SKY_HIGH } hz_sky_quality;

typedef struct hz_sky_settings {
    hz_heavens heavens;
    /* The optical depth of dust and droplets, straight up from sea level at 550 nm, from 0 to 2:
     * 0.02 is the clearest air, and 0.4 a hazy summer's day. */
    float haze;
    /* How many times brighter than in nature a full moon's light is, from 1 to 10000. Twilight is
     * raised less and starlight more, so that dusk only ever darkens. 1 raises nothing. */
    float night_gain;
    double sea_level_m; /* the world's Y where the air is densest. Below it, it stays the same */
    hz_sky_quality quality;
} hz_sky_settings;

/* A clear afternoon. */
hz_sky_settings hz_sky_defaults(void);

/* For hosts with no calendar: a moon that is nearly full rises as this sun sinks, and the stars
 * turn with its azimuth. */
hz_heavens hz_heavens_of_sun(const hz_sun *sun);

/* The light that casts shadows: the sun, or the moon once the sun is 6 degrees down. Both give no
 * direct light at the changeover. It may be below the horizon. */
hz_sun hz_key_light(const hz_heavens *heavens);

/* ---- The sky --------------------------------------------------------------------------------- */

hz_sky *hz_sky_create(hz_context *context, hz_error *error);
void hz_sky_destroy(hz_sky *sky);

/* Gives the haze its light shafts. The hook defines
 *
 *     float hz_light_visibility(vec3 from_camera_m); // of the key light, from 0 to 1
 *
 * for points in world axes up to 320 km away, underground too. It runs in a fragment or a compute
 * shader, in a loop, so it should use textureLod, and nothing that only fragments have. It is
 * sampled coarsely: blur a shadow's edge by about a hundredth of the distance from the camera,
 * either way. NULL takes the hook away. On failure the last one stays. */
bool hz_sky_set_shadows(hz_sky *sky, const hz_shader_hook *hook, hz_error *error);

/* Call once for each frame and camera, before drawing anything that the sky lights, and once the
 * hook's shadows are ready. An orthographic camera sees no haze. */
bool hz_sky_update(hz_sky *sky, const hz_sky_settings *settings, const hz_camera *camera,
                   hz_error *error);

/* As of the last update. Its source is the key light. */
hz_light hz_sky_light(const hz_sky *sky);

/* Fills the bound framebuffer with linear light, wherever its depth is still at the far plane. */
void hz_sky_draw(const hz_sky *sky, const hz_camera *camera);

/* ---- The same light on the host's meshes ----------------------------------------------------- */

/* GLSL to put after the #version line of a shader of any stage. The sky owns the text. It gives:
 *
 *     uniform vec3 hz_to_light;                  // toward the key light
 *     uniform float hz_light_radius_rad;
 *     vec3 hz_direct_light(float altitude_m);    // from a white surface that faces it, at this Y
 *     vec3 hz_ambient_light(vec3 normal);        // the same from the sky, before occlusion
 *     vec3 hz_sky_radiance(vec3 direction);      // for reflections; without discs and stars
 *     vec3 hz_through_haze(vec3 light, vec3 from_camera_m);
 */
const char *hz_sky_glsl(const hz_sky *sky);

enum { HZ_SKY_UNITS = 3 };

/* Sets that GLSL's uniforms in `program`, which must be in use, and leaves the sky's textures bound
 * to at most HZ_SKY_UNITS units from `first_unit` on. Call it after each update. */
void hz_sky_bind(const hz_sky *sky, uint32_t program, uint32_t first_unit);

#ifdef __cplusplus
}
#endif
#endif
