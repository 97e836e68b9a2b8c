#include "render/style/style.h"

#include "render/style/outline.h"

static const char slot[] = "the style";

struct hz_style {
    const hz_context *context;
    int32_t owners;
    char *name;
    char *glsl; // the host's text, and then a macro for each function that it defines
    bool defines[HZ_STYLE_FUNCTIONS];
};

const char *hz_style_built_in(const char *name) {
    static const char *const files[][2] = {{"natural", "style/natural.glsl"},
                                           {"painted", "style/painted.glsl"}};
    for (int32_t i = 0; name && i < HZ_COUNT(files); i++)
        for (const hz_shader_file *file = hz_shader_files; file->name; file++)
            if (strcmp(name, files[i][0]) == 0 && strcmp(file->name, files[i][1]) == 0)
                return file->text;
    return NULL;
}

// The host's own text goes first, for its line numbers. The functions may also be in a file that it
// includes.
static bool find_functions(hz_style *style, const char *glsl, hz_error *error) {
    const hz_allocator *allocator = &style->context->hooks.allocator;
    const hz_source_recipe recipe = {.inserts = {{slot, style->name, glsl}}};
    if (!hz_style_outline(style->name, glsl, style->defines, error))
        return false;
    char *whole = hz_source_join(slot, &recipe, NULL, allocator, error);
    const bool ok = whole && hz_style_outline(style->name, whole, style->defines, error);
    hz_release(allocator, whole);
    return ok;
}

static bool keep_text(hz_style *style, const char *glsl, hz_error *error) {
    const size_t macro_bytes = 64;
    const size_t room = strlen(glsl) + HZ_STYLE_FUNCTIONS * macro_bytes;
    style->glsl = hz_allocate(&style->context->hooks.allocator, room, 1, error);
    if (!style->glsl)
        return false;
    size_t length = strlen(glsl);
    memcpy(style->glsl, glsl, length + 1);
    for (int32_t i = 0; i < HZ_STYLE_FUNCTIONS; i++)
        if (style->defines[i])
            length += (size_t)snprintf(style->glsl + length, room - length, "\n#define HZ_HAS_%s",
                                       hz_style_functions[i].name);
    return true;
}

static bool compiles(const hz_style *style, hz_error *error) {
    const hz_source_recipe recipe = {.inserts = {hz_style_insert(style)}};
    const GLuint program =
        hz_screen_program_create(style->context, "style/trial.frag", &recipe, error);
    style->context->gl.DeleteProgram(program);
    return program != 0;
}

hz_style *hz_style_create(hz_context *context, const char *name, const char *glsl,
                          hz_error *error) {
    name = name ? name : slot;
    if (!glsl) {
        hz_set_error(error, HZ_ERROR_ARGUMENT,
                     "%s has no text; the built-in styles are natural and painted", name);
        return NULL;
    }
    hz_style *style = hz_allocate(&context->hooks.allocator, 1, sizeof *style, error);
    if (!style)
        return NULL;
    *style = (hz_style){context, .owners = 1,
                        .name = hz_copy_text(&context->hooks.allocator, name, error)};
    if (style->name && find_functions(style, glsl, error) && keep_text(style, glsl, error) &&
        compiles(style, error))
        return style;
    hz_style_destroy(style);
    return NULL;
}

hz_style *hz_style_share(hz_style *style) {
    if (style)
        style->owners++;
    return style;
}

void hz_style_destroy(hz_style *style) {
    if (!style || --style->owners > 0)
        return;
    const hz_allocator *allocator = &style->context->hooks.allocator;
    hz_release(allocator, style->name);
    hz_release(allocator, style->glsl);
    hz_release(allocator, style);
}

hz_shader_insert hz_style_insert(const hz_style *style) {
    return (hz_shader_insert){slot, style ? style->name : NULL, style ? style->glsl : NULL};
}

bool hz_style_has_screen_pass(const hz_style *style) {
    return style && style->defines[HZ_STYLE_SCREEN];
}
