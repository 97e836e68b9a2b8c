// inih is given each line without its indent and its comment. It would take an indented key as more
// of the last value, cut a long line in two, and pass over a heading that has no keys.
#include "tools/hzfly/ini_file.h"

#include <ctype.h>
#include <ini.h>

#include "tools/common/memory.h"
#include "tools/viewer/text_file.h"

void ini_file_blame(const ini_file *file, int32_t line, hz_error *error, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    hz_set_error(error, HZ_ERROR_FORMAT, "%s:%d: %s", file->path, line, cause);
}

typedef struct reader {
    ini_file *file;
    const char *next;
    int32_t line;
    bool ok;
    hz_error *error;
} reader;

static size_t without_end_space(const char *text, size_t length) {
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return length;
}

static bool add(reader *in, const char *name, size_t name_length, const char *value,
                size_t value_length) {
    ini_entry *entry = &in->file->entries[in->file->count++];
    *entry = (ini_entry){in->line, strndup(name, name_length),
                         value ? strndup(value, value_length) : NULL};
    for (char *letter = entry->name; letter && *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return (entry->name && (entry->value || !value)) ||
           HZ_FAIL(in->error, HZ_ERROR_MEMORY, "out of memory");
}

static bool add_heading(reader *in, const char *line) {
    const char *name = line + 1 + strspn(line + 1, " \t");
    const size_t length = strcspn(name, "]");
    if (strcmp(name + length, "]") != 0)
        return INI_FAIL(in->file, in->line, in->error,
                        "a heading is a [name] on a line of its own");
    return add(in, name, without_end_space(name, length), NULL, 0);
}

static size_t before_comment(const char *line, size_t length) {
    bool is_quoted = false;
    for (size_t i = 0; i < length; i++) {
        is_quoted ^= line[i] == '"';
        if (!is_quoted && (line[i] == ';' || line[i] == '#') &&
            (!i || isspace((unsigned char)line[i - 1])))
            return i;
    }
    return length;
}

static char *next_line(char *line, int room, void *user) {
    reader *in = user;
    if (!in->ok || !*in->next)
        return NULL;
    const char *start = in->next + strspn(in->next, " \t");
    const size_t whole = strcspn(start, "\r\n");
    const int length = (int)without_end_space(start, before_comment(start, whole));
    in->next = start + whole + (start[whole] == '\r');
    in->next += *in->next == '\n';
    in->line++;
    if (snprintf(line, (size_t)room, "%.*s\n", length, start) >= room - 1)
        in->ok = INI_FAIL(in->file, in->line, in->error,
                          "the line is too long: %d bytes, and the limit is %d", length, room - 3);
    else
        line[length] = '\0';
    if (in->ok && strstr(line, "\xC2\xA0") && !strchr(line, '"'))
        in->ok = INI_FAIL(in->file, in->line, in->error,
                          "there is a no-break space, as from a web page; type a plain one");
    if (in->ok && *line == '[')
        in->ok = add_heading(in, line);
    return in->ok ? line : NULL;
}

static int on_key(void *user, const char *section, const char *name, const char *value) {
    (void)section;
    reader *in = user;
    const size_t length = strlen(value);
    const size_t quotes = *value == '"' || *value == '\'';
    if (!in->file->count)
        in->ok = INI_FAIL(in->file, in->line, in->error, "\"%s\" comes before any [section]", name);
    else if (quotes && (length < 2 || value[length - 1] != *value))
        in->ok = INI_FAIL(in->file, in->line, in->error,
                          "the quote is not closed; \" ;\" always begins a comment");
    else
        in->ok = add(in, name, strlen(name), value + quotes, length - 2 * quotes);
    return 1;
}

bool ini_file_read(ini_file *file, const char *path, hz_error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    *file = (ini_file){.path = path};
    char *text = text_file_read(path, "scene", error);
    // An entry takes a byte and a line's end at the least.
    file->entries = text ? allocate(strlen(text) / 2 + 1, sizeof *file->entries, error) : NULL;
    reader in = {file, text, .ok = file->entries != NULL, .error = error};
    if (in.ok && strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        in.next += strlen(byte_order_mark);
    const int bad_line = in.ok ? ini_parse_stream(next_line, &in, on_key, &in) : 0;
    free(text);
    return bad_line ? INI_FAIL(file, bad_line, error,
                               "expected key = value, a [section], or a comment after ; or #")
                    : in.ok;
}

void ini_file_close(ini_file *file) {
    for (int32_t i = 0; i < file->count; i++) {
        free(file->entries[i].name);
        free(file->entries[i].value);
    }
    free(file->entries);
    *file = (ini_file){0};
}
