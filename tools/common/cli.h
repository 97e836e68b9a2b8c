// What the tools' command lines share: options, messages, progress and Ctrl-C.
#ifndef HZ_TOOLS_CLI_H
#define HZ_TOOLS_CLI_H

#include "bake/core/support.h"
#include "hz_bake.h"

enum { EXIT_WRONG_CALL = 2 };

typedef struct cli_option cli_option;

// Stores `text` at `target`. False if it is not of the option's form.
typedef bool cli_parser(const cli_option *option, const char *text, void *target);

struct cli_option {
    const char *name;
    const char *form; // of the value, or NULL for a switch
    cli_parser *parse;
    size_t offset; // of the target, in its group's settings
    const char *help;
    char letter;
};

typedef struct cli_group {
    const char *title;
    const cli_option *options; // ends with a zeroed one
    void *settings;
} cli_group;

cli_parser cli_switch; // bool
cli_parser cli_text;   // const char *
cli_parser cli_number; // double
cli_parser cli_count;  // int32_t, above zero
cli_parser cli_size;   // two int32_t, from WxH
cli_parser cli_choice; // int32_t: the place of the text among the form's a|b|c
cli_parser cli_bytes;  // uint64_t, from a size such as 200M
cli_parser cli_sun;    // hz_sun's azimuth and elevation

// Exactly `count` finite numbers with commas between.
bool cli_numbers(const char *text, double *numbers, int32_t count);

// Keeps the arguments for messages.
void cli_begin(const char *program, int argc, char **argv);

// Returns the number of operands, which start at argv[*first]. Prints help, the version or a
// complaint, and exits, where the arguments call for it.
int32_t cli_parse(int argc, char **argv, const char *usage, const cli_group *groups,
                  int32_t group_count, int32_t *first);

HZ_PRINTF(1) _Noreturn void cli_wrong_call(const char *format, ...);

// Ends as a wrong call if the path is named for a format that is not among those in `written`.
void cli_check_extension(const char *path, const char *written);

// A line for the user on standard error.
HZ_PRINTF(1) void cli_note(const char *format, ...);

// Prints the present command with more arguments, quoted for a shell.
void cli_print_command(const char *more);

// Reports the error unless `ok`, and gives the exit status.
int cli_end(bool ok, const hz_error *error);

// Shows progress on a terminal, and cancels after Ctrl-C. From the first report on, Ctrl-C waits
// for the next, so that the tool can remove what it had not finished.
bool cli_progress(float share_done, void *user);

// Makes Ctrl-C wait in the same way, and shows nothing.
bool cli_goes_on(void);

// Ctrl-C ends the program at once again.
void cli_end_progress(void);

#endif
