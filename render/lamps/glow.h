// The inside of the lamp solver.
#ifndef HZ_LAMPS_GLOW_H
#define HZ_LAMPS_GLOW_H

#include "render/lamps/gear.h"
#include "render/lamps/levels.h"

#define HZ_THINNEST 1.5      // of a blocker, in texels
#define HZ_HEIGHT_SPREAD 2.5 // how far past a blocker's edge the relief has its height
#define HZ_KEY_RAYS 7        // from a probe to a key light; odd
#define HZ_KEY_COLUMNS 4     // of tiles, in the texture of their shadows

// No distance to a blocker is kept beyond this, which is also the longest stride over the ground.
static inline int32_t hz_glow_clearance(bool has_heights) {
    return has_heights ? 16 : 48;
}

typedef enum hz_glow_pass {
    HZ_GLOW_GROUND,
    HZ_GLOW_BLOCKERS,
    HZ_GLOW_STRENGTHS,
    HZ_GLOW_BLOBS,
    HZ_GLOW_GATHERED_BLOBS,
    HZ_GLOW_KEYS,
    HZ_GLOW_DIRECT,
    HZ_GLOW_GATHERED_DIRECT,
    HZ_GLOW_LINKS,
    HZ_GLOW_LEVEL,
    HZ_GLOW_LOWEST,
    HZ_GLOW_RANDOM,
    HZ_GLOW_FINISH,
    HZ_GLOW_PASSES
} hz_glow_pass;

struct hz_glow {
    hz_context *context;
    hz_kernel programs[2][HZ_GLOW_PASSES]; // without heights, and with
    hz_target reliefs[2];                  // likewise
    GLuint border_sampler;
    hz_quads emitters, blockers;
    hz_target strengths, key_shadows;
    hz_target links[HZ_MOST_LEVELS];
    hz_pair splats[HZ_MOST_LEVELS]; // the direct light, and then each level's blobs
    hz_pair probes[HZ_MOST_LEVELS], field;
    bool has_seen_crowd; // whose sums need whole floats
};

// One solve, whose emitters and blockers are on the GPU.
typedef struct hz_glow_job {
    hz_glow *glow;
    hz_glow_scene scene;
    hz_glow_solver solver;
    hz_levels levels;
    double unit; // the strength that is 1 on the GPU, so that sums stay within a half float
    int32_t most_keys, key_count; // emitters that are traced to, in whole or in part
    bool is_crowded;
    bool has_untraced; // light, which the cascades must carry
    double thinnest;   // of the blockers
} hz_glow_job;

// These run inside the guard.
bool hz_glow_send_emitters(hz_glow_job *job, hz_error *error);

// Compiles what the job needs, and makes room for it.
bool hz_glow_equip(const hz_glow_job *job, hz_error *error);

// Whether its emitters are summed by compute shaders.
bool hz_glow_gathers(const hz_glow_job *job);

// Begins a solve of a scene and settings that are known to be good. The scene's arrays may then go.
bool hz_glow_begin(hz_glow_job *job, hz_glow *glow, const hz_glow_scene *scene,
                   const hz_glow_settings *settings, hz_error *error);

enum { HZ_GLOW_STEPS = 4 }; // only the last changes the field

// Takes the steps from `first` up to but not including `end`.
void hz_glow_run(const hz_glow_job *job, int32_t first, int32_t end);

bool hz_glow_check_settings(const hz_glow_settings *settings, hz_error *error);
bool hz_check_count(const void *array, size_t count, const char *what, hz_error *error);

// Whether each value is a number from `least` up to a size that no sum overflows.
bool hz_are_within(const float *values, int32_t count, float least);

#endif
