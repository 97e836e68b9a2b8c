#include "tools/hzfly/question.h"

void question_ask_about_unsaved(question *asking, const char *name) {
    *asking = (question){.kind = QUESTION_UNSAVED};
    (void)snprintf(asking->text, sizeof asking->text,
                   "Your changes to the ground of %.255s are not saved. Saving writes a .hzm in "
                   "the working folder, and leaves the input as it is.",
                   name);
}

void question_ask_for_scale(question *asking, const char *name, const hz_error *refusal) {
    const bool needs_cells = strstr(refusal->message, "(--cell-size") != NULL;
    const bool needs_heights = !needs_cells || strstr(refusal->message, "(--height-range");
    *asking = (question){QUESTION_SCALE, .first_field = needs_cells ? FIELD_CELL : FIELD_LOWEST,
                         .end_field = needs_heights ? FIELD_COUNT : FIELD_LOWEST};
    asking->focus = asking->first_field;
    (void)snprintf(asking->text, sizeof asking->text,
                   "%.255s does not say how large its ground is. Type the metres from the program "
                   "that made it, or start hzfly with the file and %s%s%s.",
                   name, needs_cells ? "--cell-size" : "",
                   needs_cells && needs_heights ? " and " : "",
                   needs_heights ? "--height-range" : "");
}

void question_type(question *asking, uint32_t character) {
    char *field = asking->fields[asking->focus];
    const size_t length = strlen(field);
    if (character == '\b' && length)
        field[length - 1] = '\0';
    // A comma goes in as it is, to be refused: it may be a decimal point or mark the thousands.
    else if (character && character < 128 && strchr("0123456789.,-", (int)character) &&
             length + 1 < sizeof asking->fields[0])
        memcpy(field + length, (char[]){(char)character, '\0'}, 2);
}

void question_move_focus(question *asking, int32_t by) {
    const int32_t count = asking->end_field - asking->first_field;
    if (count)
        asking->focus =
            asking->first_field + hz_modulo(asking->focus - asking->first_field + by, count);
}

static bool complain(question *asking, int32_t field, const char *complaint) {
    asking->focus = field;
    asking->complaint = complaint;
    return false;
}

bool question_read_scale(question *asking, request *wanted) {
    double metres[FIELD_COUNT] = {NAN, NAN, NAN};
    for (int32_t i = asking->first_field; i < asking->end_field; i++)
        if (!cli_numbers(asking->fields[i], &metres[i], 1))
            return complain(asking, i,
                            *asking->fields[i] ? "Write a number such as 12.5, with no comma."
                                               : NULL);
    if (metres[FIELD_CELL] <= 0)
        return complain(asking, FIELD_CELL, "The spacing must be above zero.");
    if (metres[FIELD_HIGHEST] <= metres[FIELD_LOWEST])
        return complain(asking, FIELD_HIGHEST, "White must be higher than black.");
    wanted->cell_m = metres[FIELD_CELL];
    memcpy(wanted->height_range_m, &metres[FIELD_LOWEST], sizeof wanted->height_range_m);
    return true;
}
