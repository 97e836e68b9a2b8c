#include "tools/common/formats/text_grid.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <strings.h>

#include "bake/heightmap/grid.h"

enum { BUFFER_BYTES = 1 << 14, MAX_WORD_BYTES = 128 };

static bool is_gap(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == ';' || c == '"' || c == '\x1A';
}

static bool is_key(const char *word) {
    static const char *const keys[] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                       "xllcenter", "yllcenter",   "cellsize",  "dx",
                                       "dy",        "nodata_value"};
    for (int32_t i = 0; i < HZ_COUNT(keys); i++)
        if (strcasecmp(word, keys[i]) == 0)
            return true;
    return false;
}

static const char *skip_digits(const char *text) {
    while (*text >= '0' && *text <= '9')
        text++;
    return text;
}

// The decimal mark may be a comma, as ArcGIS writes it in much of Europe.
static bool is_number(const char *word, const char *end) {
    word += *word == '-' || *word == '+';
    if (end - word == 3 && strncasecmp(word, "nan", 3) == 0)
        return true;
    const char *mark = skip_digits(word);
    const bool has_mark = *mark == '.' || *mark == ',';
    const char *next = has_mark ? skip_digits(mark + 1) : mark;
    if (next - word == has_mark)
        return false;
    if (*next == 'e' || *next == 'E') {
        const char *exponent = next + 1 + (next[1] == '-' || next[1] == '+');
        next = skip_digits(exponent) > exponent ? skip_digits(exponent) : next;
    }
    return next == end;
}

// ---- Words

typedef struct words {
    const hz_input *input;
    hz_error *error;
    bool has_failed;
    uint64_t offset;
    size_t next, end;
    char buffer[BUFFER_BYTES];
    long lines_ended, line; // the second is the word's
    char last;
    char word[MAX_WORD_BYTES]; // empty at the end
    int32_t length;
} words;

// A grid is all ASCII, so byte-order marks and the zero bytes of UTF-16 carry nothing.
static bool refill(words *text) {
    const uint64_t left = text->input->bytes - text->offset;
    const size_t count = left < BUFFER_BYTES ? (size_t)left : BUFFER_BYTES;
    text->has_failed |=
        !hz_input_read_at(text->input, text->offset, text->buffer, count, text->error);
    text->next = text->end = 0;
    size_t i = 0;
    while (!text->offset && i < count && i < 4 && (unsigned char)text->buffer[i] > 127)
        i++;
    for (; i < count; i++) {
        text->buffer[text->end] = text->buffer[i];
        text->end += text->buffer[i] != '\0';
    }
    text->offset += count;
    return count && !text->has_failed;
}

// False at the end. A word that is too long is cut, and is then no number.
static bool next_word(words *text) {
    int32_t length = 0;
    for (;;) {
        if (text->next == text->end) {
            if (refill(text))
                continue;
            break;
        }
        const char c = text->buffer[text->next];
        if (!is_gap(c)) {
            text->word[length] = (char)(length + 2 < MAX_WORD_BYTES ? c : '?');
            length += length + 1 < MAX_WORD_BYTES;
        } else if (length) {
            break;
        }
        text->lines_ended += c == '\r' || (c == '\n' && text->last != '\r');
        text->last = c;
        text->next++;
    }
    text->word[length] = '\0';
    text->length = length;
    text->line = text->lines_ended + 1;
    return length > 0;
}

// Leaves the word with a point for its decimal mark.
static bool read_number(words *text, double *number) {
    if (!is_number(text->word, text->word + text->length))
        return HZ_FAIL(text->error, HZ_ERROR_FORMAT,
                       "line %ld of %s has \"%.40s\" where a number should be", text->line,
                       text->input->path, text->word);
    char *comma = strchr(text->word, ',');
    if (comma)
        *comma = '.';
    *number = strtod(text->word, NULL);
    return true;
}

// ---- The grid

typedef struct parsing {
    words text;
    text_grid *grid;
    int64_t columns, rows, values;
    bool has_fractions;
} parsing;

bool is_text_grid(const hz_input *input) {
    hz_input start = *input;
    start.bytes = input->bytes < 256 ? input->bytes : 256;
    words text = {.input = &start};
    return next_word(&text) && is_key(text.word);
}

static void add_to_header(text_grid *grid, const char *word, char gap) {
    const size_t room = sizeof grid->header - grid->header_length;
    const size_t length =
        (size_t)snprintf(grid->header + grid->header_length, room, "%s%c", word, gap);
    grid->header_length += length < room ? length : room - 1;
}

static float to_float(double number) {
    return (float)(number > FLT_MAX ? FLT_MAX : number < -FLT_MAX ? -FLT_MAX : number);
}

static bool read_header(parsing *job) {
    words *text = &job->text;
    while (next_word(text) && is_key(text->word)) {
        const int32_t axis = strcasecmp(text->word, "ncols") == 0   ? 0
                             : strcasecmp(text->word, "nrows") == 0 ? 1
                                                                    : -1;
        const bool is_no_data = strcasecmp(text->word, "nodata_value") == 0;
        add_to_header(job->grid, text->word, ' ');
        double number;
        if (!next_word(text))
            break;
        if (!read_number(text, &number))
            return false;
        add_to_header(job->grid, text->word, '\n');
        if (axis >= 0)
            *(axis ? &job->rows : &job->columns) = strtoll(text->word, NULL, 10);
        if (is_no_data)
            job->grid->no_data = to_float(number);
    }
    return !text->has_failed &&
           hz_check_size(job->columns, job->rows, text->input->path, text->error);
}

// Takes up to `count` values, and only counts them if there is nowhere to put them.
static bool read_band(void *user, hz_rect rect, void *band, size_t count, hz_error *error) {
    (void)rect, (void)error;
    parsing *job = user;
    words *text = &job->text;
    for (size_t i = 0; i < count && text->length; i++, job->values++, next_word(text)) {
        double number;
        if (!read_number(text, &number))
            return false;
        job->has_fractions = job->has_fractions || strpbrk(text->word, ".eE");
        if (band)
            ((float *)band)[i] = to_float(number) == job->grid->no_data ? NAN : to_float(number);
    }
    return !text->has_failed;
}

bool text_grid_read(const hz_input *input, const hz_load_options *options, hz_raster *raster,
                    text_grid *grid, hz_error *error) {
    *grid = (text_grid){.no_data = NAN};
    parsing job = {.text = {.input = input, .error = error}, .grid = grid};
    if (!read_header(&job))
        return false;
    const bool may_be_whole = (uint64_t)(job.columns * job.rows) <= input->bytes / 2;
    if ((may_be_whole &&
         !(hz_raster_allocate(raster, job.columns, job.rows, 0, input->path, options, error) &&
           hz_plane_visit(&raster->values, HZ_WRITE, &options->hooks, read_band, &job, error))) ||
        !read_band(&job, (hz_rect){0}, NULL, SIZE_MAX, error))
        return false;
    add_to_header(grid, job.has_fractions ? "0.5" : "0", '\n');
    return job.values == job.columns * job.rows ||
           HZ_FAIL(error, HZ_ERROR_FORMAT,
                   "%s has %lld values, but its header promises %lld x %lld", input->path,
                   (long long)job.values, (long long)job.columns, (long long)job.rows);
}
