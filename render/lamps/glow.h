// The inside of the lamp solver.
#ifndef HZ_LAMPS_GLOW_H
#define HZ_LAMPS_GLOW_H

#include "render/lamps/gear.h"
#include "render/lamps/levels.h"

#define HZ_THINNEST 1.5      // of a blocker, in texels
#define HZ_HEIGHT_SPREAD 2.5 // how far past a blocker's edge the relief has its height
#define HZ_KEY_RAYS 7        // from a probe to a key light; odd

typedef enum hz_glow_pass {
    HZ_GLOW_GROUND,
    HZ_GLOW_BLOCKERS,
    HZ_GLOW_BLOBS,
    HZ_GLOW_LINKS,
    HZ_GLOW_LEVEL,
    HZ_GLOW_LOWEST,
    HZ_GLOW_RANDOM,
    HZ_GLOW_DIRECT,
    HZ_GLOW_FINISH,
    HZ_GLOW_PASSES
} hz_glow_pass;

struct hz_glow {
    hz_context *context;
    GLuint programs[2][HZ_GLOW_PASSES]; // without heights, and with
    GLuint border_sampler;
    hz_quads emitters, blockers;
    hz_target reliefs[2]; // likewise
    hz_target links[HZ_MOST_LEVELS];
    hz_pair blobs[HZ_MOST_LEVELS], probes[HZ_MOST_LEVELS], field;
};

// One solve, whose emitters and blockers are on the GPU.
typedef struct hz_glow_job {
    hz_glow *glow;
    const hz_glow_scene *scene;
    hz_glow_solver solver;
    bool traces_key_lights;
    hz_levels levels;
    double unit;        // the strength that is 1 on the GPU, so that sums stay within a half float
    int32_t key_lights; // emitters that are traced to, in whole or in part
    double thinnest;    // of the blockers
} hz_glow_job;

// These run inside the guard.
bool hz_glow_run(const hz_glow_job *job, hz_error *error);

// As hz_glow_solve, for a scene and settings that are known to be good.
bool hz_glow_solve_guarded(hz_glow *glow, const hz_glow_scene *scene,
                           const hz_glow_settings *settings, hz_error *error);

bool hz_glow_check_settings(const hz_glow_settings *settings, hz_error *error);
bool hz_check_count(const void *array, size_t count, const char *what, hz_error *error);

// Whether each value is a number from `least` up to a size that no sum overflows.
bool hz_are_within(const float *values, int32_t count, float least);

#endif
