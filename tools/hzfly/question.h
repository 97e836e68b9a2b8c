// What the window asks before it goes on: about unsaved work, or for a heightmap's scale.
#ifndef HZ_TOOLS_QUESTION_H
#define HZ_TOOLS_QUESTION_H

#include "tools/hzfly/world.h"

typedef enum question_kind { QUESTION_NONE, QUESTION_UNSAVED, QUESTION_SCALE } question_kind;
typedef enum answer { ANSWER_YES, ANSWER_DISCARD, ANSWER_CANCEL } answer;

enum { FIELD_CELL, FIELD_LOWEST, FIELD_HIGHEST, FIELD_COUNT };

// Zeroed is none.
typedef struct question {
    question_kind kind;
    char text[1280];
    const char *complaint; // about the last answer, or NULL
    // The fields from `first_field` to before `end_field` are asked for.
    int32_t first_field, end_field, focus;
    char fields[FIELD_COUNT][16];
} question;

void question_ask_about_unsaved(question *asking, const char *name);

// Asks for what the loader's message says is missing.
void question_ask_for_scale(question *asking, const char *name, const hz_error *refusal);

// Takes what may be part of a number, and '\b' to erase.
void question_type(question *asking, uint32_t character);
void question_move_focus(question *asking, int32_t by);

// Completes the request. If a field is wrong, it goes there, with a complaint.
bool question_read_scale(question *asking, request *wanted);

#endif
