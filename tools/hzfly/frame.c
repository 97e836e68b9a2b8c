// One frame of a session.
#include "tools/hzfly/daylight.h"
#include "tools/hzfly/numbers.h"
#include "tools/hzfly/session.h"

static void reload_style(session *now) {
    hz_style *style = NULL;
    hz_error mistake;
    if (!style_file_was_saved(&now->place->style, now->time_s, &style, &mistake))
        return;
    if (session_check(now, style && viewer_set_style(&now->place->view, style, &mistake), &mistake))
        notices_add(&now->said, NOTICE_NEWS, "%s is loaded", now->place->style.path);
    hz_style_destroy(style);
}

void session_dab(session *now, double seconds) {
    cursor *tip = &now->brush;
    const hz_land *land = now->place->view.land;
    const hz_camera camera =
        eye_camera(&world_scene(now->place)->eye, land, now->size[0], now->size[1]);
    cursor_place(tip, land, &camera, now->tools.is_in_stroke);
    // Work on a world that is about to go would be lost.
    if (!tip->is_pressed || !tip->is_on_ground || now->coming || now->waiting)
        return;
    const dab touch = {tip->kind, tip->at_m[0], tip->at_m[2], tip->radius_m, seconds};
    hz_error error;
    tip->is_pressed =
        session_check(now, sculptor_dab(&now->tools, now->place, &touch, &error), &error) &&
        tip->kind != BRUSH_CRATER;
    // The ground may have risen past the eye.
    double *at_m = world_scene(now->place)->eye.position_m;
    at_m[1] = fmax(at_m[1], hz_land_height_m(land, at_m[0], at_m[2]) + 1);
}

static void advance(session *now, double elapsed_s) {
    world *place = now->place;
    scene *shown = world_scene(place);
    const surroundings about = world_surroundings(place);
    if (tour_is_on(&now->guide)) {
        tour_advance(&now->guide, place, elapsed_s);
    } else {
        pilot_move(&now->flier, &shown->eye, &about, now->steer, elapsed_s);
        if (!now->is_paused && place->asked.plan.time_rate > 0)
            day_advance(shown, place->asked.plan.time_rate * elapsed_s);
    }
    session_dab(now, elapsed_s);
    hz_error error;
    if (now->tools.editor)
        (void)session_check(now, hz_editor_update(now->tools.editor, (float)elapsed_s, &error),
                            &error);
    reload_style(now);
}

static bool draw(session *now, GLuint framebuffer, const int32_t size[2], double elapsed_s) {
    viewer *view = &now->place->view;
    scene shown = *world_scene(now->place);
    if (tour_is_on(&now->guide))
        route_fade(now->guide.way, now->guide.time_s, &shown);
    hz_error error;
    const bool ok =
        viewer_draw(view, &shown, framebuffer, size[0], size[1], (float)elapsed_s, &error);
    // A land goes on reporting its first bad tile, and once is enough.
    if (!view->damage.status && !now->place->has_lost_heights)
        now->place->has_lost_heights = !hz_land_check(view->land, &view->damage);
    if (view->damage.status)
        notices_add(&now->said, NOTICE_TROUBLE, "%s\nThe flight goes on with what could be read.",
                    view->damage.message);
    return session_check(now, ok, &error);
}

// Draws where the overlay will not follow, saves that, and shows it.
static bool draw_and_keep(session *now, GLuint framebuffer, double elapsed_s) {
    const GladGLContext *gl = &now->gl->gl;
    const int32_t *size = now->film.is_on ? now->film.size : now->size;
    const bool wants_still = now->wants_still;
    hz_error error;
    char path[PATH_MAX];
    now->wants_still = false;
    if (!session_check(now,
                       hz_target_fit(now->gl, &now->picture, GL_RGBA8, size[0], size[1], &error),
                       &error) ||
        !draw(now, now->picture.framebuffer, size, elapsed_s))
        return false;
    if (wants_still &&
        session_check(now,
                      capture_still(now->gl, &now->picture, world_name(now->place), path, &error),
                      &error))
        notices_add(&now->said, NOTICE_NEWS, "Saved %s", path);
    if (now->film.is_on)
        (void)session_check(now, recording_add(&now->film, now->gl, &now->picture, &error), &error);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, now->picture.framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gl->BlitFramebuffer(0, 0, size[0], size[1], 0, 0, now->size[0], now->size[1],
                        GL_COLOR_BUFFER_BIT, GL_LINEAR);
    return true;
}

void session_frame(session *now, GLuint framebuffer, int32_t width, int32_t height,
                   double elapsed_s) {
    const GladGLContext *gl = &now->gl->gl;
    now->size[0] = width;
    now->size[1] = height;
    now->time_s += elapsed_s;
    notices_age(&now->said, elapsed_s);
    session_attend(now);
    bool is_drawn = false;
    if (now->place) {
        const double step_s = now->film.is_on ? 1.0 / now->frames_per_s : elapsed_s;
        advance(now, step_s);
        is_drawn = now->wants_still || now->film.is_on ? draw_and_keep(now, framebuffer, step_s)
                                                       : draw(now, framebuffer, now->size, step_s);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (!is_drawn) {
        gl->ClearColor(0.03F, 0.035F, 0.05F, 1);
        gl->Clear(GL_COLOR_BUFFER_BIT);
    }
}
