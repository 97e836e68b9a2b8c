#include "render/style/outline.h"

#include "bake/core/support.h"

const hz_style_function hz_style_functions[HZ_STYLE_FUNCTIONS] = {
    [HZ_STYLE_SURFACE] = {"hz_style_surface", "hz_shading"},
    [HZ_STYLE_WATER] = {"hz_style_water", "hz_water_look"},
    [HZ_STYLE_SCREEN] = {"hz_style_screen", "hz_pixel"},
    [HZ_STYLE_GRADE] = {"hz_style_grade", "vec3"}};

// A word or one other character. It is empty at the end of the text.
typedef struct token {
    const char *start;
    size_t length;
} token;

static bool is(token found, const char *word) {
    return found.length == strlen(word) && strncmp(found.start, word, found.length) == 0;
}

// A comment that never closes comes back as the token "/*".
static token token_after(token last) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *next = last.start + last.length;
    for (;;) {
        next += strspn(next, " \t\r\n\f\v");
        const char *close = strncmp(next, "/*", 2) == 0 ? strstr(next + 2, "*/") : next;
        if (!close)
            return (token){next, 2};
        if (close > next)
            next = close + 2;
        else if (strncmp(next, "//", 2) == 0)
            next += strcspn(next, "\r\n");
        else
            break;
    }
    const size_t length = strspn(next, letters);
    return (token){next, length ? length : *next != '\0'};
}

// Follows a directive and returns its last token. `dead_depth` counts the conditions that are open
// from an `#if 0` inward.
static token pass_directive(token hash, int32_t *dead_depth) {
    const token word = token_after(hash);
    const bool opens = is(word, "if") || is(word, "ifdef") || is(word, "ifndef");
    if (opens && (*dead_depth || (is(word, "if") && is(token_after(word), "0"))))
        ++*dead_depth;
    else if (is(word, "endif") ? *dead_depth > 0
                               : *dead_depth == 1 && (is(word, "else") || is(word, "elif")))
        --*dead_depth;
    const char *end = hash.start + strcspn(hash.start, "\r\n");
    token last = hash;
    for (token next = word; next.start < end; next = token_after(next))
        last = next;
    return last;
}

static int32_t line_of(const char *glsl, token found) {
    int32_t line = 1;
    for (const char *next = glsl; next < found.start; next++)
        line += *next == '\n' || (*next == '\r' && next[1] != '\n');
    return line;
}

static bool takes_only(token function, const char *type) {
    token next = token_after(token_after(function));
    while (is(next, "const") || is(next, "in") || is(next, "highp"))
        next = token_after(next);
    return is(next, type) && is(token_after(token_after(next)), ")");
}

static bool note_function(const char *name, const char *glsl, token result_type, token found,
                          bool defines[HZ_STYLE_FUNCTIONS], hz_error *error) {
    for (int32_t i = 0; i < HZ_STYLE_FUNCTIONS; i++) {
        const hz_style_function *function = &hz_style_functions[i];
        if (!is(found, function->name))
            continue;
        defines[i] = true;
        return (is(result_type, "vec3") && takes_only(found, function->input_type)) ||
               HZ_FAIL(error, HZ_ERROR_GL, "%s, line %d: %s must take one %s, and return a vec3",
                       name, line_of(glsl, found), function->name, function->input_type);
    }
    return HZ_FAIL(error, HZ_ERROR_GL,
                   "%s, line %d: %.*s is not hz_style_surface, hz_style_water, hz_style_screen or "
                   "hz_style_grade",
                   name, line_of(glsl, found), (int)found.length, found.start);
}

bool hz_style_outline(const char *name, const char *glsl, bool defines[HZ_STYLE_FUNCTIONS],
                      hz_error *error) {
    static const char prefix[] = "hz_style_";
    int32_t depth = 0;
    int32_t dead_depth = 0;
    token outermost = {glsl, 0};
    for (token found = token_after(outermost); found.length; found = token_after(found)) {
        if (is(found, "/*"))
            return HZ_FAIL(error, HZ_ERROR_GL, "%s, line %d: this comment never ends", name,
                           line_of(glsl, found));
        if (is(found, "#")) {
            found = pass_directive(found, &dead_depth);
        } else if (!dead_depth) {
            if (depth == 0 && strncmp(found.start, prefix, strlen(prefix)) == 0 &&
                !note_function(name, glsl, outermost, found, defines, error))
                return false;
            outermost = depth ? outermost : found;
            depth += is(found, "{") - is(found, "}");
        }
    }
    // Only ASCII can be a statement; a byte-order mark is not one.
    const bool is_whole = !outermost.length || (unsigned char)*outermost.start > '~' ||
                          is(outermost, ";") || is(outermost, "{") || is(outermost, "}");
    return (is_whole && depth <= 0) ||
           HZ_FAIL(error, HZ_ERROR_GL, "%s, line %d: the file ends before what starts here does",
                   name, line_of(glsl, outermost));
}
