// hzfly as it runs: the world on show, the next one, and what the user is doing. It knows no
// window.
#ifndef HZ_TOOLS_SESSION_H
#define HZ_TOOLS_SESSION_H

#include "tools/hzfly/capture.h"
#include "tools/hzfly/notices.h"
#include "tools/hzfly/pilot.h"
#include "tools/hzfly/question.h"
#include "tools/hzfly/sculpt/cursor.h"
#include "tools/hzfly/sculpt/sculptor.h"
#include "tools/hzfly/tour/tour.h"

typedef enum wish { WISH_NONE, WISH_OPEN, WISH_QUIT } wish;

typedef struct session {
    hz_context *gl;
    command_line call;
    world *place;  // NULL until the first has loaded
    world *coming; // while it loads
    // What waits for an answer, a save, or the end of another load.
    wish waiting;
    request wanted;
    bool may_discard;
    bool is_over, has_failed; // it fails only if the first world does
    hz_error failure;

    quality quality;
    int32_t frames_per_s; // of a recording
    double time_s;
    bool is_paused;
    steering steer;
    pilot flier;
    tour guide;
    cursor brush;
    sculptor tools;
    notices said;
    question asking;

    int32_t size[2]; // of the last picture
    bool wants_still;
    recording film;
    hz_target picture; // for stills and films
} session;

// Takes over a world that is loading. Close it either way.
void session_open(session *now, hz_context *gl, const command_line *call, world *first);

void session_close(session *now);

// Saves the work that the user has neither saved nor given up, as when a signal ends the program.
void session_rescue(session *now);

// Each asks first if there is unsaved work. The old world stays until the new one is ready.
void session_open_input(session *now, const request *wanted);
void session_quit(session *now);
void session_answer(session *now, answer given);

void session_save(session *now);

// Takes up whatever has finished in the background, and whatever waited for it.
void session_attend(session *now);

// ---- Each frame

// Moves everything on, and draws it. Trouble becomes a notice, and the flight goes on.
void session_frame(session *now, GLuint framebuffer, int32_t width, int32_t height,
                   double elapsed_s);

// Presses the brush for a while, if it is over the ground.
void session_dab(session *now, double seconds);

// Shows the error unless `ok`, which it returns.
bool session_check(session *now, bool ok, const hz_error *error);

#endif
