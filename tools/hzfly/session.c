// How worlds come and go.
#include "tools/hzfly/session.h"

void session_open(session *now, hz_context *gl, const command_line *call, world *first) {
    const settings *asked = &first->asked;
    const quality suited = gl->is_llvmpipe ? QUALITY_LOW : QUALITY_HIGH;
    *now = (session){gl, *call, .coming = first,
                     .quality = asked->quality < 0 ? suited : (quality)asked->quality,
                     .frames_per_s = asked->frames_per_s};
}

bool session_check(session *now, bool ok, const hz_error *error) {
    if (!ok)
        notices_add(&now->said, NOTICE_TROUBLE, "%s", error->message);
    return ok;
}

// ---- Saving

static void stay(session *now) {
    now->waiting = WISH_NONE;
    now->may_discard = false;
}

static void report_failed_save(session *now, const hz_error *error) {
    notices_add(&now->said, NOTICE_TROUBLE, "The ground is not saved: %s", error->message);
    stay(now);
}

static void finish_saving(session *now) {
    hz_error error;
    if (sculptor_finish_saving(&now->tools, &error))
        notices_add(&now->said, NOTICE_NEWS, "Saved the ground as %s", now->tools.path);
    else
        report_failed_save(now, &error);
}

void session_save(session *now) {
    hz_error error;
    if (now->tools.saving.is_running)
        finish_saving(now);
    if (!sculptor_has_unsaved_work(&now->tools))
        notices_add(&now->said, NOTICE_HINT, "There are no changes to save");
    else if (!sculptor_start_saving(&now->tools, now->place, &error))
        report_failed_save(now, &error);
}

// ---- The next world

static void leave_world(session *now) {
    now->guide = (tour){0};
    sculptor_close(&now->tools);
    world_destroy(now->place);
    now->place = NULL;
}

static void refuse_world(session *now, const request *origin, const hz_error *error) {
    const bool is_bare = now->coming && !now->coming->file.ini.entries;
    now->may_discard = false;
    if (!now->place) {
        now->is_over = now->has_failed = true;
        now->failure = *error;
    } else if (error->status == HZ_ERROR_NO_SCALE && is_bare) {
        cli_note("%s", error->message);
        now->wanted = *origin;
        question_ask_for_scale(&now->asking, world_name(now->coming), error);
    } else {
        notices_add(&now->said, NOTICE_TROUBLE,
                    "%s\nDrop a heightmap, a .hzm or a scene's .ini here; one that needs options "
                    "opens from the command line.",
                    error->message);
    }
}

// A frame that nobody sees proves that it can be drawn, and compiles its shaders.
static bool try_out(session *now, world *fresh, hz_error *error) {
    const int32_t *size = now->size[0] ? now->size : fresh->asked.plan.window;
    world_scene(fresh)->quality = now->quality;
    hz_target unseen = {0};
    const bool ok = world_show(fresh, now->gl, error) &&
                    hz_target_fit(now->gl, &unseen, GL_RGBA8, size[0], size[1], error) &&
                    viewer_draw(&fresh->view, world_scene(fresh), unseen.framebuffer, size[0],
                                size[1], 0, error);
    hz_target_release(now->gl, &unseen);
    return ok;
}

static void arrive(session *now) {
    world *fresh = now->coming;
    hz_error error;
    const bool is_loaded = hz_errand_finish(&fresh->loading, &error);
    const bool is_wanted = now->waiting == WISH_NONE && !fresh->loading.is_cancelled;
    if (is_wanted && is_loaded && try_out(now, fresh, &error)) {
        leave_world(now);
        now->place = fresh;
        now->coming = NULL;
        now->flier = (pilot){0};
        now->brush.kind = BRUSH_NONE;
        now->is_paused = now->may_discard = false;
        fresh->view.outlasts_damage = true;
        if (fresh->starts_tour)
            (void)session_check(now, tour_start(&now->guide, fresh, &error), &error);
        return;
    }
    if (is_wanted)
        refuse_world(now, &fresh->origin, &error);
    world_destroy(fresh);
    now->coming = NULL;
}

static void set_out(session *now) {
    hz_error error;
    now->coming = world_read(&now->wanted, &now->call, &error);
    if (now->coming && world_start_loading(now->coming, &error))
        return;
    refuse_world(now, &now->wanted, &error);
    world_destroy(now->coming);
    now->coming = NULL;
}

void session_attend(session *now) {
    if (hz_errand_is_done(&now->tools.saving))
        finish_saving(now);
    if (now->coming && hz_errand_is_done(&now->coming->loading))
        arrive(now);
    if (!now->waiting || now->asking.kind || now->tools.saving.is_running)
        return;
    if (sculptor_has_unsaved_work(&now->tools) && !now->may_discard) {
        question_ask_about_unsaved(&now->asking, world_name(now->place));
    } else if (now->waiting == WISH_QUIT) {
        now->is_over = true;
    } else if (now->coming) {
        now->coming->loading.is_cancelled = true;
    } else {
        now->waiting = WISH_NONE;
        set_out(now);
    }
}

static void wish_for(session *now, wish next) {
    now->waiting = next;
    now->asking.kind = QUESTION_NONE;
    now->brush.is_pressed = false;
}

void session_open_input(session *now, const request *wanted) {
    now->wanted = *wanted;
    wish_for(now, WISH_OPEN);
}

void session_quit(session *now) {
    wish_for(now, WISH_QUIT);
}

void session_answer(session *now, answer given) {
    const question_kind asked = now->asking.kind;
    if (asked == QUESTION_SCALE && given == ANSWER_YES &&
        !question_read_scale(&now->asking, &now->wanted))
        return;
    now->asking.kind = QUESTION_NONE;
    if (given == ANSWER_CANCEL)
        stay(now);
    else if (asked == QUESTION_SCALE)
        now->waiting = WISH_OPEN;
    else if (given == ANSWER_DISCARD)
        now->may_discard = true;
    else
        session_save(now);
}

void session_rescue(session *now) {
    if (now->tools.saving.is_running)
        finish_saving(now);
    now->tools.has_saved = false; // nobody asked for this save, so it replaces none
    if (sculptor_has_unsaved_work(&now->tools) && !now->may_discard)
        session_save(now);
    if (now->tools.saving.is_running)
        finish_saving(now);
}

void session_close(session *now) {
    leave_world(now);
    world_destroy(now->coming);
    hz_target_release(now->gl, &now->picture);
}
