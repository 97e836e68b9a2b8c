// What the manual's C examples take a host to have already.
#ifndef HZ_TESTS_HOST_H
#define HZ_TESTS_HOST_H

#include <GLFW/glfw3.h>
#include <stdio.h>

#include "hz_almanac.h"
#include "hz_editor.h"
#include "hz_lamps.h"
#include "hz_props.h"
#include "hz_sweeper.h"

extern hz_error error;
extern hz_context *gl;
extern hz_land *land;
extern hz_terrain *terrain;
extern hz_sky *sky;
extern hz_post *post;
extern hz_props *props;
extern hz_particles *particles;
extern hz_emitter *emitters;
extern hz_camera camera;
extern hz_light light;
extern hz_water water;
extern hz_sky_settings sky_settings;
extern hz_post_settings settings, post_settings;
extern hz_post_scene scene;
extern uint32_t hdr_texture, depth_texture, picture, frame_number;
extern int32_t width, height, count;
extern double eye_m[3], x_m, z_m, ground_m, time_s, unix_s;
extern float yaw_deg, pitch_deg, elapsed_s, seconds;

void set_roof(uint32_t program, void *user);

#endif
