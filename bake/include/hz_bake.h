/* libhzbake: heightmaps in; horizon angles, sky visibility and the .hzm file out. No GL.
 *
 *     hz_heightmap ground = hz_heightmap_of(heights_m, columns, rows, 30.0);
 *     hz_bake_options options = hz_bake_defaults();
 *     hz_error error;
 *     hz_map *map = hz_bake(&ground, &options, &error);
 *     if (!map)
 *         fprintf(stderr, "%s\n", error.message);
 *
 * hz_base.h states the axes and the azimuth origin. Nothing here has global state, and results have
 * the same bytes at every thread count and on every instruction set.
 */
#ifndef HZ_BAKE_H
#define HZ_BAKE_H

#include "hz_base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HZ_MAX_SIDE = 65537, HZ_MIN_DIRECTIONS = 4, HZ_MAX_DIRECTIONS = 360, HZ_MAX_THREADS = 1024 };

#define HZ_EARTH_RADIUS_M 6371008.8 /* the mean radius of WGS 84 */

/* ---- Heightmaps ------------------------------------------------------------------------------ */

typedef struct hz_rect {
    int32_t column, row, columns, rows;
} hz_rect;

/* Distance between neighbouring vertices, on the ground. */
typedef struct hz_spacing {
    double east_m, south_m;
} hz_spacing;

typedef struct hz_grid {
    int32_t columns, rows;
    hz_spacing cell; /* at the middle row */
    /* For grids in degrees or Web Mercator, the spacing at the first and last rows; a parabola
     * gives the rows between. Zero means `cell`. */
    hz_spacing north_cell, south_cell;
    double planet_radius_m; /* 0 is a flat world */
    bool wraps;             /* the map repeats; its last row and column may equal its first */
} hz_grid;

/* Where on a planet the grid lies. The baker only carries this along. */
typedef struct hz_georeference {
    bool has_transform;
    double transform[6]; /* as GDAL's geotransform: from pixel corners to map coordinates */
    bool has_place;
    double latitude_deg, longitude_deg; /* of the centre */
    double true_north_deg;              /* the azimuth of true north, at the centre */
    const char *crs_wkt;                /* NULL where there is none */
} hz_georeference;

/* Heights that are not in memory. `read` fills a rectangle of the map, whose rows lie `stride`
 * floats apart, or fills in the error and returns false. It is called from several threads at once,
 * and for each part of the map about once for every four directions. */
typedef struct hz_height_reader {
    bool (*read)(hz_rect rect, float *heights_m, ptrdiff_t stride, void *user, hz_error *error);
    void *user;
} hz_height_reader;

typedef struct hz_heightmap {
    hz_grid grid;
    const float *heights_m; /* row after row from the north; NaN is a void */
    /* Optional: heights are base + k * step for whole k, which lets a .hzm hold them in less room.
     */
    double height_base_m, height_step_m;
    hz_georeference georeference;
    hz_height_reader reader; /* in place of `heights_m`, where that is NULL */
} hz_heightmap;

/* Describes the caller's array as a flat world of square cells. Nothing is copied. */
hz_heightmap hz_heightmap_of(const float *heights_m, int32_t columns, int32_t rows,
                             double cell_size_m);

/* Copies a rectangle of heights, wherever they are, into rows that lie `stride` floats apart. */
bool hz_heightmap_read(const hz_heightmap *heightmap, hz_rect rect, float *heights_m,
                       ptrdiff_t stride, hz_error *error);

/* The spacing at a row, which may be fractional. */
hz_spacing hz_grid_spacing(const hz_grid *grid, double row);

/* What does not fit the limit goes to scratch files, which changes no bit of the result. They have
 * no names, so they end with the process. A limit that is too small fails at once with
 * HZ_ERROR_MEMORY, and the message names the least that would do. See docs/large-maps.md. */
typedef struct hz_memory {
    uint64_t limit_bytes;       /* --memory; 0 is no limit */
    const char *scratch_folder; /* --scratch; NULL finds one that is on a disk */
} hz_memory;

/* What the machine has free, or the process's cgroup if that has less. */
uint64_t hz_free_memory_bytes(void);

typedef enum hz_encoding {
    HZ_ENCODING_GREY,
    HZ_ENCODING_TERRAIN_RGB, /* Mapbox: -10000 + (65536 R + 256 G + B) / 10 metres */
    HZ_ENCODING_TERRARIUM    /* Mapzen: 256 R + G + B / 256 - 32768 metres */
} hz_encoding;

/* What a file cannot say itself. NaN means "not given". Messages call each field by the hzbake
 * option in its comment. */
typedef struct hz_load_options {
    hz_spacing cell;          /* --cell-size */
    hz_spacing extent;        /* --extent: first vertex to last, in place of `cell` */
    double height_range_m[2]; /* --height-range: at the format's lowest and highest value */
    double height_scale;      /* --height-scale: metres per stored unit, in place of the range */
    double no_data;           /* --no-data: the stored value that marks a void */
    double planet_radius_m;   /* --curvature: 0 is flat */
    hz_encoding encoding;     /* --encoding, for PNG */
    int32_t columns, rows;    /* --size, for RAW; 0 infers a square */
    bool big_endian;          /* --big-endian, for RAW */
    bool is_signed;           /* --signed, for RAW */
    bool flip_y;              /* --flip-y: the file starts with its southern row */
    bool wraps;               /* --wrap */
    hz_hooks hooks;
    hz_memory memory; /* heights that would take over a quarter of it get a `reader` instead */
} hz_load_options;

hz_load_options hz_load_defaults(void);

/* Reads any PNG, or a headerless .raw, .r8, .r16 or .r32. Stored values are data: no gamma is
 * applied. docs/heightmaps.md has the rules. */
hz_heightmap *hz_heightmap_load(const char *path, const hz_load_options *options, hz_error *error);

/* Frees a heightmap that this library returned by pointer. Accepts NULL. */
void hz_heightmap_destroy(hz_heightmap *heightmap);

/* ---- Baking ---------------------------------------------------------------------------------- */

typedef enum hz_instruction_set {
    HZ_ISA_BEST,     /* the widest that this processor runs */
    HZ_ISA_PORTABLE, /* plain C */
    HZ_ISA_SSE2,
    HZ_ISA_AVX2,
    HZ_ISA_AVX512,
    HZ_ISA_NEON,
    HZ_ISA_COUNT
} hz_instruction_set;

/* The name of a set that this processor runs, or NULL. For HZ_ISA_BEST, the name of the choice. */
const char *hz_instruction_set_name(hz_instruction_set set);

/* Sweeps in place of the processor. hz_sweeper.h makes one for a GPU. */
typedef struct hz_sweeper hz_sweeper;

typedef struct hz_bake_options {
    int32_t directions; /* a multiple of 4; 32 by default */
    hz_rect region;     /* the part to bake, all zero for the whole; the rest still casts shadows */
    hz_instruction_set instruction_set;
    hz_sweeper *sweeper; /* NULL for the processor */
    hz_hooks hooks;
    hz_memory memory; /* for all that a bake allocates, and the heights if they are in memory */
} hz_bake_options;

hz_bake_options hz_bake_defaults(void);

/* Heights, horizons and sky visibility, in memory or in an open .hzm. */
typedef struct hz_map hz_map;

hz_map *hz_bake(const hz_heightmap *heightmap, const hz_bake_options *options, hz_error *error);

/* Bakes straight to a .hzm, without holding the horizons in memory. The file appears whole or not
 * at all. */
bool hz_bake_to_file(const hz_heightmap *heightmap, const hz_bake_options *options,
                     const char *path, hz_error *error);

/* Receives horizons at full precision, in degrees: -90 where no ground lies that way, NaN at voids.
 * Each direction is written to the array that `begin` returns, one float for each vertex of the
 * region, and then handed to `end`. At most HZ_OPEN_DIRECTIONS are between the two calls at once,
 * all of those end before the next begins, and they come in no fixed order. Both run on the
 * caller's thread; to stop the bake they fill in the error and return NULL or false. */
typedef struct hz_angle_sink {
    float *(*begin)(int32_t direction, void *user, hz_error *error);
    bool (*end)(int32_t direction, float *degrees, void *user, hz_error *error);
    void *user;
} hz_angle_sink;

enum { HZ_OPEN_DIRECTIONS = 5 };

/* Bakes to floats. `sky` gets the region's sky visibility, NaN at voids. Either may be NULL. */
bool hz_bake_floats(const hz_heightmap *heightmap, const hz_bake_options *options,
                    const hz_angle_sink *horizons, float *sky, hz_error *error);

/* ---- Shadows at an exact azimuth ------------------------------------------------------------- */

/* The share of the sun's disc above a horizon: a smooth ramp one diameter wide. */
float hz_sun_visibility(const hz_sun *sun, float horizon_deg);

/* Sun visibility for each vertex of the region: 255 is lit, as are voids. Ignores `directions`. */
bool hz_sun_mask(const hz_heightmap *heightmap, const hz_bake_options *options, const hz_sun *sun,
                 uint8_t *mask, hz_error *error);

/* ---- Baked maps ------------------------------------------------------------------------------ */

typedef struct hz_map_info {
    hz_grid grid;
    int32_t directions;
    bool is_region;            /* ground beyond its edges cast shadows, and is not in the map */
    float lowest_m, highest_m; /* NaN when every vertex is a void */
    double height_base_m, height_step_m;
    hz_georeference georeference;
} hz_map_info;

enum { HZ_FORMAT_VERSION = 1 };

/* Opening reads the header and the index. Each tile is checked when it is read. The map keeps a
 * copy of `hooks`, which may be NULL, and borrows `bytes` until it is destroyed. */
hz_map *hz_map_open(const char *path, const hz_hooks *hooks, hz_error *error);
hz_map *hz_map_open_memory(const void *bytes, size_t size, const hz_hooks *hooks, hz_error *error);

/* Checks every byte of an open file against its checksums. */
bool hz_map_check(const hz_map *map, hz_error *error);

/* The file appears whole or not at all. */
bool hz_map_save(const hz_map *map, const char *path, hz_error *error);

/* Accepts NULL. */
void hz_map_destroy(hz_map *map);

const hz_map_info *hz_map_describe(const hz_map *map);

/* Each fills rect.columns * rect.rows values, and is safe from several threads at once. Sky
 * visibility runs from 0 to 65535. Voids have an open sky and a level horizon. */
bool hz_map_read_heights(const hz_map *map, hz_rect rect, float *heights_m, hz_error *error);
bool hz_map_read_sky(const hz_map *map, hz_rect rect, uint16_t *visibility, hz_error *error);
bool hz_map_read_horizons(const hz_map *map, int32_t direction, hz_rect rect, uint8_t *codes,
                          hz_error *error);

/* A map holds a horizon of tangent t, raised to level, as 255 t / (t + HZ_CODE_TANGENT). Steps are
 * then 0.18 degrees near level, where long shadows need them, and at most 0.46. */
#define HZ_CODE_TANGENT 0.8
float hz_horizon_code_to_deg(float code);

/* A copy of the map's heights and scale, for hz_heightmap_destroy. */
hz_heightmap *hz_map_heightmap(const hz_map *map, hz_error *error);

/* ---- The brute-force reference --------------------------------------------------------------- */

/* The definitions in docs/baking.md, followed to the letter for one vertex of a valid heightmap.
 * They take time in proportion to the map's side, and give NaN at a void. */
double hz_reference_horizon_deg(const hz_heightmap *heightmap, int32_t column, int32_t row,
                                double azimuth_deg);
double hz_reference_sky(const hz_heightmap *heightmap, int32_t column, int32_t row,
                        int32_t directions);

#ifdef __cplusplus
}
#endif
#endif
