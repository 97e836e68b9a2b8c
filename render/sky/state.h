// The inside of an hz_sky.
#ifndef HZ_SKY_STATE_H
#define HZ_SKY_STATE_H

#include "render/gl/target.h"
#include "render/sky/haze.h"
#include "render/sky/heavens.h"

// Each table may read those before it. The first two change only with the haze.
enum { HZ_TRANSMITTANCE, HZ_SCATTERING, HZ_SKY_VIEW, HZ_SKY_LIGHT, HZ_SKY_FIT, HZ_SKY_TABLES };
enum { HZ_SKY_BACKGROUND, HZ_SKY_STARS, HZ_SKY_DISCS, HZ_SKY_LAYERS };

struct hz_sky {
    hz_context *context;
    char *glsl;
    hz_kernel table_kernels[HZ_SKY_TABLES];
    GLuint layer_programs[HZ_SKY_LAYERS];
    hz_target tables[HZ_SKY_TABLES];
    GLuint fit_buffer; // the last table, as uniforms
    hz_haze haze;
    bool is_updated; // whether the tables are drawn for what follows
    hz_sky_settings settings;
    hz_beams beams;
    double altitude_km;
};

// Each sets the uniforms of the file of that name in shaders/sky/, and of those that it includes.
void hz_sky_set_sources(const hz_sky *sky, hz_context *context);
void hz_sky_set_view(const hz_sky *sky, hz_context *context);

#endif
