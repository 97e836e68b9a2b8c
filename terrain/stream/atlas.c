#include "terrain/stream/atlas.h"

#include "render/gl/target.h"

enum { BERTH_BYTES = sizeof(hz_page_ground) + (size_t)HZ_PAGE_DIRECTIONS * HZ_PAGE_TEXELS };

typedef struct format {
    GLenum internal, channels, type;
} format;

static const format floats = {GL_R32F, GL_RED, GL_FLOAT};
static const format words = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV};
static const format codes = {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
static const format entries = {GL_RGBA32F, GL_RGBA, GL_FLOAT};

static bool create(GLuint *texture, const hz_context *context, format kind, int32_t columns,
                   int32_t rows, hz_error *error) {
    *texture = hz_texture_create(context, GL_TEXTURE_2D, GL_LINEAR);
    context->gl.TexImage2D(GL_TEXTURE_2D, 0, (GLint)kind.internal, columns, rows, 0, kind.channels,
                           kind.type, NULL);
    return hz_texture_check(context, GL_TEXTURE_2D, "the map's pages; give it a smaller budget",
                            error);
}

static void send(const hz_context *context, GLuint texture, format kind, hz_rect rect,
                 const void *texels) {
    context->gl.BindTexture(GL_TEXTURE_2D, texture);
    context->gl.TexSubImage2D(GL_TEXTURE_2D, 0, rect.column, rect.row, rect.columns, rect.rows,
                              kind.channels, kind.type, texels);
}

// The table's levels lie one under another, and a page has two entries: ground, then horizons.
static int32_t table_rows(const hz_pages *pages) {
    return 2 << pages->top_level;
}

bool hz_atlas_init(hz_atlas *atlas, const hz_context *context, const hz_pages *pages,
                   size_t gpu_bytes, hz_error *error) {
    const int32_t table_columns = 2 * pages->columns[0];
    const size_t table_bytes = sizeof *atlas->entries * (size_t)(table_columns * table_rows(pages));
    const int32_t longest = hz_min(context->largest_texture / (2 * HZ_PAGE_SIDE), 128);
    const int32_t most = (int32_t)fmin((double)(gpu_bytes - table_bytes) / BERTH_BYTES, INT16_MAX);
    atlas->across = hz_min((int32_t)sqrt(hz_min(most, pages->count)), longest);
    atlas->down =
        hz_min(hz_min(most / atlas->across, hz_divide_up(pages->count, atlas->across)), longest);
    atlas->gpu_bytes = table_bytes + (size_t)(atlas->across * atlas->down) * BERTH_BYTES;
    atlas->entries =
        hz_allocate(&context->hooks.allocator, (size_t)table_columns * (size_t)pages->rows[0],
                    sizeof *atlas->entries, error);
    const int32_t columns = atlas->across * HZ_PAGE_SIDE;
    const int32_t rows = atlas->down * HZ_PAGE_SIDE;
    return atlas->entries && create(&atlas->heights, context, floats, columns, rows, error) &&
           create(&atlas->ground, context, words, columns, rows, error) &&
           create(&atlas->horizons, context, codes, 2 * columns, 2 * rows, error) &&
           create(&atlas->table, context, entries, table_columns, table_rows(pages), error);
}

void hz_atlas_release(hz_atlas *atlas, const hz_context *context) {
    const GLuint textures[] = {atlas->heights, atlas->ground, atlas->horizons, atlas->table};
    context->gl.DeleteTextures(HZ_COUNT(textures), textures);
    hz_release(&context->hooks.allocator, atlas->entries);
}

static hz_rect berth_rect(const hz_atlas *atlas, const hz_page *page) {
    return (hz_rect){page->berth % atlas->across * HZ_PAGE_SIDE,
                     page->berth / atlas->across * HZ_PAGE_SIDE, HZ_PAGE_SIDE, HZ_PAGE_SIDE};
}

// Through a buffer, the driver only copies, and leaves the rest to the GPU.
void hz_atlas_send(const hz_atlas *atlas, const hz_context *context, const hz_parcel *parcel,
                   const void *texels) {
    const GladGLContext *gl = &context->gl;
    hz_rect rect = berth_rect(atlas, parcel->page);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, context->upload_buffer);
    gl->BufferData(GL_PIXEL_UNPACK_BUFFER, (GLsizeiptr)hz_parcel_bytes(parcel), texels,
                   GL_STREAM_DRAW);
    if (parcel->part == HZ_GROUND_PART) {
        send(context, atlas->heights, floats, rect, NULL);
        send(context, atlas->ground, words, rect, (const void *)offsetof(hz_page_ground, words));
    } else {
        rect.column += parcel->part % 2 * atlas->across * HZ_PAGE_SIDE;
        rect.row += parcel->part / 2 * atlas->down * HZ_PAGE_SIDE;
        send(context, atlas->horizons, codes, rect, NULL);
    }
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

// A vertex of the map, times the third number and plus the first two, is a place in the atlas.
static void write_entry(float entry[4], const hz_atlas *atlas, const hz_pages *pages,
                        const hz_page *page, bool horizons) {
    while (page->level < pages->top_level && !hz_page_shows(pages, page, horizons))
        page = hz_page_at(pages, page->level + 1, page->x / 2, page->y / 2);
    const hz_rect berth = berth_rect(atlas, page);
    entry[0] = (float)(berth.column + HZ_PAGE_APRON - page->x * HZ_TILE_SIDE) + 0.5F;
    entry[1] = (float)(berth.row + HZ_PAGE_APRON - page->y * HZ_TILE_SIDE) + 0.5F;
    entry[2] = 1 / (float)(1 << page->level);
    entry[3] = 0;
}

void hz_atlas_point(const hz_atlas *atlas, const hz_context *context, const hz_pages *pages,
                    const hz_page *changed) {
    for (int32_t level = changed->level; level >= 0; level--) {
        const int32_t side = 1 << (changed->level - level);
        const hz_rect under =
            hz_rect_overlap((hz_rect){changed->x * side, changed->y * side, side, side},
                            (hz_rect){0, 0, pages->columns[level], pages->rows[level]});
        float(*entry)[4] = atlas->entries;
        for (int32_t y = under.row; y < under.row + under.rows; y++)
            for (int32_t i = 2 * under.column; i < 2 * (under.column + under.columns); i++)
                write_entry(*entry++, atlas, pages, hz_page_at(pages, level, i / 2, y), i % 2);
        const int32_t first_row = table_rows(pages) - (table_rows(pages) >> level);
        send(context, atlas->table, entries,
             (hz_rect){2 * under.column, first_row + under.row, 2 * under.columns, under.rows},
             atlas->entries);
    }
}
