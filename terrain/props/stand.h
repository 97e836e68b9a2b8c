// Where one model stands, in clumps of neighbours, and which of its forms a camera needs. No GL.
#ifndef HZ_STAND_H
#define HZ_STAND_H

#include "terrain/props/model.h"

// As shaders/props/instance.glsl reads it.
typedef struct hz_instance {
    float from_camera_m[3], scale;
    float heading[2], rise, tint;
} hz_instance;

typedef struct hz_member {
    double position_m[3];
    hz_instance instance; // but for its place
} hz_member;

typedef struct hz_clump {
    double centre_m[3];
    float radius_m;     // about the members' origins
    float most_stretch; // of any of them, by scale and shear
} hz_clump;

typedef struct hz_choice {
    hz_instance instance;
    int32_t rank; // by form, and then by depth
} hz_choice;

// Zeroed is empty.
typedef struct hz_stand {
    hz_member *members; // owns the rest
    hz_clump *clumps;
    hz_choice *choices;
    hz_instance *chosen; // by the last hz_stand_choose, by form, and from front to back
    int32_t count, capacity;
    int32_t chosen_counts[HZ_MAX_FORMS];
} hz_stand;

// On failure nothing changes.
bool hz_stand_place(hz_stand *stand, const hz_prop *placed, int32_t count,
                    const hz_allocator *allocator, hz_error *error);

typedef struct hz_stand_view {
    const hz_camera *camera;
    const hz_camera *viewer; // whose pixels choose the forms
    bool clamps_depth;       // so that what is before the near plane is drawn too
    bool wants_footprints;   // which are wider, and have one form
    bool is_light;
    float blur_rad; // a light's width: casters far toward it need less detail
    float ball_m;   // if above zero, only what shades a ball of this radius about the camera
} hz_stand_view;

// Fills `chosen` and its counts, and returns their sum.
int32_t hz_stand_choose(hz_stand *stand, const hz_kept_model *model, const hz_stand_view *view);

#endif
