// A model on the GPU.
#ifndef HZ_PROP_MODEL_H
#define HZ_PROP_MODEL_H

#include "hz_props.h"
#include "render/gl/target.h"

// As shaders/props/instance.glsl numbers them; a vertex's come before.
enum { HZ_FIRST_INSTANCE_ATTRIBUTE = 5 };

typedef struct hz_kept_form {
    GLuint vertex_array, buffers[2];
    int32_t index_count;
    float least_pixels;
} hz_kept_form;

typedef struct hz_kept_model {
    hz_kept_form forms[HZ_MAX_FORMS];
    int32_t form_count;
    GLuint texture;
    hz_target footprint;
    float middle_m, radius_m; // of a ball on the y axis that holds it
    float top_m, footprint_radius_m;
    float roughness, glow[3];
} hz_kept_model;

bool hz_model_check(const hz_model *model, hz_error *error);
bool hz_model_check_glow(const float glow[3], hz_error *error);

// All but the footprint. Release it either way.
bool hz_model_keep(hz_kept_model *kept, hz_context *context, const hz_model *model,
                   hz_error *error);
void hz_model_release(hz_kept_model *kept, const hz_context *context);

// A premultiplied sRGB texture whose mips have as many gaps as the image. Delete it either way.
bool hz_leaves_send(const hz_context *context, const hz_image *image, GLuint *texture,
                    hz_error *error);

#endif
