#include "tests/support/air.h"

#include "render/camera.h"

enum { DIRECT, AMBIENT, RADIANCE, HAZE };

static hz_sky *sky;
static GLuint probe_program;

static GLuint create_probe(void) {
    const hz_source_recipe recipe = {
        .inserts = {
            {"light", NULL, hz_sky_glsl(sky)},
            {"probe", NULL,
             "#include \"light\"\n"
             "uniform int which; uniform vec4 v; out vec4 colour;\n"
             "void main() {\n"
             "    colour = vec4(vec3[](hz_direct_light(v.w), hz_ambient_light(v.xyz),\n"
             "        hz_sky_radiance(v.xyz), hz_through_haze(v.www, v.xyz))[which], 1.0);\n"
             "}\n"}}};
    return hz_screen_program_create(screen_context(), "probe", &recipe, NULL);
}

int open_sky(void **state) {
    sky = open_screen(state) == 0 ? hz_sky_create(screen_context(), NULL) : NULL;
    probe_program = sky ? create_probe() : 0;
    return probe_program ? 0 : -1;
}

int close_sky(void **state) {
    hz_sky_destroy(sky);
    return close_screen(state);
}

void renew_sky(void) {
    hz_sky_destroy(sky);
    sky = hz_sky_create(screen_context(), NULL);
    assert_non_null(sky);
}

hz_sky *shared_sky(void) {
    return sky;
}

hz_sky_settings natural_sky(double sun_elevation_deg) {
    hz_sky_settings settings = hz_sky_defaults();
    settings.heavens = hz_heavens_of_sun(&(hz_sun){270, sun_elevation_deg, HZ_SUN_RADIUS_DEG});
    settings.heavens.moon.elevation_deg = -90;
    settings.night_gain = 1;
    return settings;
}

hz_camera camera_at(double altitude_m, double yaw_deg, double pitch_deg, double field_of_view_deg) {
    return hz_camera_look((double[]){0, altitude_m, 0}, yaw_deg, pitch_deg, field_of_view_deg, 129,
                          129);
}

void update_sky(const hz_sky_settings *settings, const hz_camera *camera) {
    hz_error error;
    assert_ok(hz_sky_update(sky, settings, camera, &error), error);
}

void shade_air(const char *visibility) {
    char glsl[256];
    (void)snprintf(glsl, sizeof glsl, "float hz_light_visibility(vec3 p) { return float(%s); }",
                   visibility ? visibility : "");
    hz_error error;
    assert_ok(hz_sky_set_shadows(sky, visibility ? &(hz_shader_hook){.glsl = glsl} : NULL, &error),
              error);
}

static rgb probe(int32_t which, double azimuth_deg, double elevation_deg, double length,
                 double number) {
    hz_context *context = screen_context();
    vec3 way;
    hz_direction_of(azimuth_deg, elevation_deg, way);
    hz_target pixel = upload_frame(grey_frame(1, 1, NAN));
    hz_target_bind(context, &pixel);
    hz_use_program(context, probe_program);
    hz_sky_bind(sky, probe_program, 5);
    hz_set_int(context, "which", which);
    hz_set_vec4(context, "v", way[0] * length, way[1] * length, way[2] * length, number);
    context->gl.BindVertexArray(context->empty_vertex_array);
    hz_draw_screen(context);
    const float *found = download_frame(pixel.texture, 1, 1).pixels[0];
    hz_target_release(context, &pixel);
    return (rgb){{found[0], found[1], found[2]}};
}

rgb direct_light(double altitude_m) {
    return probe(DIRECT, 0, 0, 1, altitude_m);
}

rgb ambient_light(double azimuth_deg, double elevation_deg) {
    return probe(AMBIENT, azimuth_deg, elevation_deg, 1, 0);
}

rgb sky_radiance(double azimuth_deg, double elevation_deg) {
    return probe(RADIANCE, azimuth_deg, elevation_deg, 1, 0);
}

rgb through_haze(float grey, double azimuth_deg, double elevation_deg, double distance_m) {
    return probe(HAZE, azimuth_deg, elevation_deg, distance_m, grey);
}

frame draw_sky(const hz_camera *camera, float depth) {
    const hz_context *context = screen_context();
    const GladGLContext *gl = &context->gl;
    hz_target target = upload_frame(grey_frame(camera->width, camera->height, -1));
    GLuint depths;
    gl->GenRenderbuffers(1, &depths);
    gl->BindRenderbuffer(GL_RENDERBUFFER, depths);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, camera->width, camera->height);
    hz_target_bind(context, &target);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depths);
    gl->ClearBufferfv(GL_DEPTH, 0, &depth);
    hz_sky_draw(sky, camera);
    const frame image = download_frame(target.texture, camera->width, camera->height);
    gl->DeleteRenderbuffers(1, &depths);
    hz_target_release(context, &target);
    return image;
}
