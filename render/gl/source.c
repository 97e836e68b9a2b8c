#include "render/gl/source.h"

#include "bake/core/support.h"

// The file's number goes into the line number, because Mesa leaves source numbers out of most
// messages. Inserts take the first numbers.
enum { LINES_PER_FILE = 100000, MAX_FILES = 256 };

typedef struct joining {
    const hz_source_recipe *recipe;
    const char *opening;
    char *text; // NULL while measuring
    size_t length;
    bool included[MAX_FILES];
    int32_t open_conditions;
} joining;

static void add(joining *join, const char *text, size_t length) {
    if (join->text)
        memcpy(join->text + join->length, text, length);
    join->length += length;
}

static void add_text(joining *join, const char *text) {
    add(join, text, strlen(text));
}

static bool is_named(const char *candidate, const char *name, size_t length) {
    return candidate && strlen(candidate) == length && strncmp(candidate, name, length) == 0;
}

static int32_t find_file(const hz_source_recipe *recipe, const char *name, size_t length) {
    int32_t found = -1;
    for (int32_t i = 0; i < HZ_MAX_INSERTS; i++)
        found = is_named(recipe->inserts[i].slot, name, length) ? i : found;
    if (found >= 0 && recipe->inserts[found].text)
        return found;
    for (int32_t i = 0; hz_shader_files[i].name; i++)
        found = is_named(hz_shader_files[i].name, name, length) ? HZ_MAX_INSERTS + i : found;
    return found;
}

static const char *text_of(const hz_source_recipe *recipe, int32_t file) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *text = file < HZ_MAX_INSERTS ? recipe->inserts[file].text
                                             : hz_shader_files[file - HZ_MAX_INSERTS].text;
    if (!text)
        return "";
    return strncmp(text, byte_order_mark, 3) == 0 ? text + 3 : text;
}

static void write_place(const hz_source_recipe *recipe, int32_t file, long line, char *place,
                        size_t place_bytes) {
    if (file >= HZ_MAX_INSERTS) {
        (void)snprintf(place, place_bytes, "shaders/%s, line %ld",
                       hz_shader_files[file - HZ_MAX_INSERTS].name, line);
        return;
    }
    const hz_shader_insert *insert = &recipe->inserts[file];
    (void)snprintf(place, place_bytes, "%s, line %ld", insert->name ? insert->name : insert->slot,
                   line);
}

static void number_line(joining *join, int32_t file, int32_t line) {
    char marker[32];
    (void)snprintf(marker, sizeof marker, "#line %d\n", (file + 1) * LINES_PER_FILE + line);
    add_text(join, join->opening ? marker : "");
}

// NOLINTNEXTLINE(misc-no-recursion): no file comes in within itself, which bounds the depth
static bool include(joining *join, int32_t file, hz_error *error) {
    static const char directive[] = "#include \"";
    if (join->included[file])
        return true;
    join->included[file] = true;
    // Under an #if, only the compiler knows whether the text counts, so it may come again. The
    // guard also lets a host paste two of our texts into one shader.
    const bool may_not_count = join->open_conditions > 0;
    char guard[64];
    (void)snprintf(guard, sizeof guard, "#ifndef HZ_FILE_%d\n#define HZ_FILE_%d\n", file, file);
    add_text(join, file < HZ_MAX_INSERTS ? "" : guard);
    number_line(join, file, 1);
    const char *text = text_of(join->recipe, file);
    for (int32_t line = 1; *text; line++) {
        const size_t length = strcspn(text, "\r\n");
        const char *start = text + strspn(text, " \t");
        if (strncmp(start, directive, strlen(directive)) == 0) {
            const char *name = start + strlen(directive);
            const size_t name_length = strcspn(name, "\"\r\n");
            const int32_t inner = find_file(join->recipe, name, name_length);
            char place[256];
            write_place(join->recipe, file, line, place, sizeof place);
            if (inner < 0)
                return HZ_FAIL(error, HZ_ERROR_GL, "%s: Horizon has no shader file called %.*s",
                               place, (int)name_length, name);
            if (!include(join, inner, error))
                return false;
            number_line(join, file, line + 1);
        } else {
            join->open_conditions += (strncmp(start, "#if", strlen("#if")) == 0) -
                                     (strncmp(start, "#endif", strlen("#endif")) == 0);
            add(join, text, strncmp(start, "#version", strlen("#version")) == 0 ? 0 : length);
            add_text(join, "\n");
        }
        text +=
            length + (text[length] != '\0') + (text[length] == '\r' && text[length + 1] == '\n');
    }
    add_text(join, file < HZ_MAX_INSERTS ? "" : "#endif\n");
    join->included[file] = !may_not_count;
    return true;
}

static bool write_source(joining *join, int32_t file, hz_error *error) {
    add_text(join, join->opening ? join->opening : "");
    add_text(join, join->recipe->defines ? join->recipe->defines : "");
    const bool ok = include(join, file, error);
    add(join, "", 1);
    return ok;
}

char *hz_source_join(const char *file, const hz_source_recipe *recipe, const char *opening,
                     const hz_allocator *allocator, hz_error *error) {
    const int32_t first = find_file(recipe, file, strlen(file));
    if (first < 0) {
        hz_set_error(error, HZ_ERROR_GL, "there is no shader file %s", file);
        return NULL;
    }
    joining measured = {.recipe = recipe, .opening = opening};
    joining written = measured;
    if (write_source(&measured, first, error))
        written.text = hz_allocate(allocator, measured.length, 1, error);
    if (written.text)
        (void)write_source(&written, first, error);
    return written.text;
}

// Compilers differ in form, but each puts the line before any other large number.
void hz_source_place(const char *log, const hz_source_recipe *recipe, const char *otherwise,
                     char *place, size_t place_bytes) {
    const char *first_error = strstr(log, "error");
    while (first_error && first_error > log && first_error[-1] != '\n')
        first_error--;
    long line = 0;
    char *end = NULL;
    for (const char *next = first_error ? first_error : log; *next && line < LINES_PER_FILE;
         next = end)
        line = strtol(next + strcspn(next, "0123456789"), &end, 10);
    long files = HZ_MAX_INSERTS;
    while (hz_shader_files[files - HZ_MAX_INSERTS].name)
        files++;
    const long file = line / LINES_PER_FILE - 1;
    if (file >= 0 && file < files && (file >= HZ_MAX_INSERTS || recipe->inserts[file].slot))
        write_place(recipe, (int32_t)file, line % LINES_PER_FILE, place, place_bytes);
    else
        (void)snprintf(place, place_bytes, "%s", otherwise);
}
