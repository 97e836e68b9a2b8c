// Each node's error is the exact greatest distance from its triangles to a vertex under them. That
// costs a pass over the map for each level.
#include "terrain/mesh/quadtree.h"

#include "bake/core/parallel.h"
#include "bake/core/system.h"

typedef struct node {
    float *lowest_m, *highest_m, *error_m, *reach_m;
} node;

static node node_at(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y) {
    hz_family *family = hz_family_under(tree, level, x / 2, y / 2);
    const int32_t i = x % 2 + y % 2 * 2;
    return (node){&family->lowest_m[i], &family->highest_m[i], &family->error_m[i],
                  &family->reach_m[i]};
}

typedef struct survey {
    const hz_quadtree *tree;
    const float *heights_m;
    int32_t level;
} survey;

static void raise_to(float *value, float least) {
    *value = least > *value ? least : *value;
}

static bool measure_errors(void *context, int32_t y, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const survey *job = context;
    const ptrdiff_t columns = job->tree->land->columns;
    const int32_t shift = HZ_PATCH_SHIFT + job->level;
    const int32_t last_row = hz_min((y + 1) << shift, job->tree->land->rows - 1);
    const hz_lattice ground = {job->heights_m, (int32_t)columns, job->tree->land->rows,
                               job->tree->land->diagonal == HZ_DIAGONAL_NORTH_EAST};
    for (int32_t first = 0; first < columns; first += HZ_STRAY_RUN) {
        const int32_t count = hz_min(HZ_STRAY_RUN, (int32_t)columns - first);
        float errors_m[HZ_STRAY_RUN] = {0};
        hz_measure_stray(&ground, job->level,
                         (hz_rect){first, y << shift, count, last_row - (y << shift) + 1},
                         errors_m);
        // A column on a border belongs to the nodes on both sides.
        for (int32_t i = 0; i < count; i++) {
            const int32_t west = hz_max(first + i - 1, 0) >> shift;
            const int32_t east = hz_min(first + i, (int32_t)columns - 2) >> shift;
            raise_to(node_at(job->tree, job->level, west, y).error_m, errors_m[i]);
            raise_to(node_at(job->tree, job->level, east, y).error_m, errors_m[i]);
        }
    }
    return true;
}

static void measure_leaf(const hz_quadtree *tree, const float *drawn_m, int32_t x, int32_t y) {
    const hz_land *land = tree->land;
    const int32_t last_row = hz_min((y + 1) * HZ_PATCH_QUADS, land->rows - 1);
    const int32_t count = hz_min(HZ_PATCH_QUADS + 1, land->columns - x * HZ_PATCH_QUADS);
    float lowest_m = INFINITY;
    float highest_m = -INFINITY;
    for (ptrdiff_t row = (ptrdiff_t)y * HZ_PATCH_QUADS; row <= last_row; row++) {
        const float *heights_m = drawn_m + row * land->columns + (ptrdiff_t)x * HZ_PATCH_QUADS;
        for (int32_t i = 0; i < count; i++) {
            lowest_m = heights_m[i] < lowest_m ? heights_m[i] : lowest_m;
            highest_m = hz_higher(highest_m, heights_m[i]);
        }
    }
    *node_at(tree, 0, x, y).lowest_m = lowest_m;
    *node_at(tree, 0, x, y).highest_m = highest_m;
}

static bool measure_leaves(void *context, int32_t y, int32_t worker, hz_error *error) {
    (void)worker, (void)error;
    const survey *job = context;
    for (int32_t x = 0; x < job->tree->columns[0]; x++)
        measure_leaf(job->tree, job->heights_m, x, y);
    return true;
}

// Every level in one list of jobs, the coarse and long ones first.
static bool measure_row(void *context, int32_t index, int32_t worker, hz_error *error) {
    survey job = *(const survey *)context;
    for (job.level = job.tree->levels - 1; index >= job.tree->rows[job.level]; job.level--)
        index -= job.tree->rows[job.level];
    return (job.level ? measure_errors : measure_leaves)(&job, index, worker, error);
}

static void outlast(node coarse, node fine, float apart_m) {
    raise_to(coarse.error_m, HZ_MORPH_SPAN * *fine.error_m);
    raise_to(coarse.reach_m, HZ_MORPH_SPAN * (*fine.reach_m + apart_m));
}

// Hands a node of `level` that lies in (x, y) of `at` to the far coarser nodes beside it.
static void hand_across(const hz_quadtree *tree, node own, int32_t level, int32_t at, int32_t x,
                        int32_t y) {
    const int32_t coarse = level + HZ_PATCH_SHIFT;
    if (!level || coarse >= tree->levels)
        return;
    const hz_spacing cell = tree->land->info->grid.cell;
    const double across_m =
        hypot(ldexp(hypot(cell.east_m, cell.south_m), coarse), *own.highest_m - *own.lowest_m);
    for (int32_t side = 0; side < 4; side++) {
        const int32_t other_x = x + hz_side_steps[side][0];
        const int32_t other_y = y + hz_side_steps[side][1];
        if (hz_node_exists(tree, at, other_x, other_y))
            outlast(node_at(tree, coarse, other_x >> (coarse - at), other_y >> (coarse - at)), own,
                    (float)across_m);
    }
}

// Hands a finished node up to its parent, and across.
static void hand_up(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y) {
    const node own = node_at(tree, level, x, y);
    const node parent = node_at(tree, level + 1, x / 2, y / 2);
    const bool is_first = (x | y) % 2 == 0;
    *parent.lowest_m =
        is_first || *own.lowest_m < *parent.lowest_m ? *own.lowest_m : *parent.lowest_m;
    *parent.highest_m = is_first ? *own.highest_m : hz_higher(*parent.highest_m, *own.highest_m);
    outlast(parent, own, 0);
    hand_across(tree, own, level, level, x, y);
}

static void hand_level_up(const hz_quadtree *tree, int32_t level) {
    for (int32_t y = 0; y < tree->rows[level]; y++)
        for (int32_t x = 0; x < tree->columns[level]; x++)
            hand_up(tree, level, x, y);
}

static bool allocate(hz_quadtree *tree, const hz_land *land, int32_t first_level,
                     const hz_hooks *hooks, hz_error *error) {
    *tree = (hz_quadtree){.land = land, .first_level = first_level};
    size_t starts[HZ_MAX_LEVELS] = {0};
    size_t total = 0;
    for (int32_t level = 0; !level || tree->columns[level - 1] * tree->rows[level - 1] > 1;
         level++) {
        tree->columns[level] = hz_divide_up(land->columns - 1, HZ_PATCH_QUADS << level);
        tree->rows[level] = hz_divide_up(land->rows - 1, HZ_PATCH_QUADS << level);
        starts[tree->levels++] = total;
        if (level >= first_level)
            total += (size_t)hz_divide_up(tree->columns[level], 2) *
                     (size_t)hz_divide_up(tree->rows[level], 2);
    }
    tree->memory = hz_allocate_large(&hooks->allocator, total + 1, sizeof(hz_family), error);
    if (!tree->memory)
        return false;
    hz_family *aligned = memset((char *)tree->memory + -(uintptr_t)tree->memory % sizeof *aligned,
                                0, total * sizeof *aligned);
    for (int32_t level = first_level; level < tree->levels; level++)
        tree->families[level] = aligned + starts[level];
    return true;
}

bool hz_quadtree_init(hz_quadtree *tree, const hz_land *land, const float *drawn_m,
                      const hz_hooks *hooks, hz_error *error) {
    if (!allocate(tree, land, 0, hooks, error))
        return false;
    int32_t jobs = 0;
    for (int32_t level = 0; level < tree->levels; level++)
        jobs += tree->rows[level];
    if (!hz_run_jobs(hooks, measure_row, &(survey){tree, drawn_m, 0}, jobs, error))
        return false;
    for (int32_t level = 0; level + 1 < tree->levels; level++)
        hand_level_up(tree, level);
    return true;
}

// ---- After an edit

#define EACH_IN(rect)                                                                              \
    for (int32_t y = (rect).row; y < (rect).row + (rect).rows; y++)                                \
        for (int32_t x = (rect).column; x < (rect).column + (rect).columns; x++)

static hz_rect nodes_among(const hz_quadtree *tree, int32_t level, hz_rect rect) {
    return hz_rect_overlap(rect, (hz_rect){0, 0, tree->columns[level], tree->rows[level]});
}

// Those of the levels below it have finished.
static void refresh_node(const hz_quadtree *tree, const float *drawn_m, int32_t level,
                         int32_t own_x, int32_t own_y) {
    const node own = node_at(tree, level, own_x, own_y);
    const int32_t side = HZ_PATCH_QUADS << level;
    *own.error_m = hz_strays_greatest_m(&tree->strays, drawn_m, level,
                                        (hz_rect){own_x * side, own_y * side, side, side});
    *own.reach_m = 0;
    const hz_rect children = nodes_among(tree, level - 1, (hz_rect){2 * own_x, 2 * own_y, 2, 2});
    EACH_IN (children)
        hand_up(tree, level - 1, x, y);
    const int32_t fine = level - HZ_PATCH_SHIFT;
    if (fine < 1)
        return;
    const hz_rect under = {own_x * HZ_PATCH_QUADS, own_y * HZ_PATCH_QUADS, HZ_PATCH_QUADS,
                           HZ_PATCH_QUADS};
    const hz_rect beside = nodes_among(tree, fine, hz_rect_grown(under, 1));
    EACH_IN (beside)
        hand_across(tree, node_at(tree, fine, x, y), fine, fine, x, y);
}

// The first edit would otherwise measure all the ground under the largest nodes.
bool hz_quadtree_prepare_edits(hz_quadtree *tree, const float *drawn_m, const hz_hooks *hooks,
                               hz_error *error) {
    const int32_t first_large_level = 6;
    if (tree->strays.land)
        return true;
    if (!hz_strays_init(&tree->strays, tree->land, tree->levels, &hooks->allocator, error))
        return false;
    for (int32_t level = first_large_level; level < tree->levels; level++)
        (void)hz_strays_greatest_m(&tree->strays, drawn_m, level,
                                   hz_grid_rect(&tree->land->info->grid));
    return true;
}

void hz_quadtree_forget(const hz_quadtree *tree, hz_rect cells) {
    hz_strays_forget(&tree->strays, cells);
}

void hz_quadtree_refresh(const hz_quadtree *tree, const float *drawn_m, hz_rect cells) {
    hz_rect changed[HZ_MAX_LEVELS] = {hz_rect_in_cells(cells, HZ_PATCH_QUADS, HZ_PATCH_QUADS)};
    EACH_IN (changed[0])
        measure_leaf(tree, drawn_m, x, y);
    for (int32_t level = 1; level < tree->levels; level++) {
        const int32_t fine = level - HZ_PATCH_SHIFT;
        changed[level] = hz_rect_in_cells(changed[level - 1], 2, 2);
        if (fine > 0)
            changed[level] = hz_rect_around(
                changed[level],
                hz_rect_in_cells(nodes_among(tree, fine, hz_rect_grown(changed[fine], 1)),
                                 HZ_PATCH_QUADS, HZ_PATCH_QUADS));
        EACH_IN (changed[level])
            refresh_node(tree, drawn_m, level, x, y);
    }
}

// ---- From relief

_Static_assert(HZ_BLOCK_LEVELS + HZ_PATCH_SHIFT == HZ_BLOCK_SHIFT, "a block is a node");

static float *fine_errors_m(const hz_quadtree *tree, int32_t x, int32_t y) {
    return tree->fine_errors_m[(ptrdiff_t)y * tree->columns[HZ_BLOCK_LEVELS] + x];
}

static void take_block(const hz_quadtree *tree, const hz_relief *reliefs, int32_t x, int32_t y) {
    const hz_relief *relief =
        &reliefs[y / HZ_TILE_BLOCKS * hz_tiles_across(&tree->land->info->grid) +
                 x / HZ_TILE_BLOCKS];
    const hz_block_relief *block = &relief->blocks[y % HZ_TILE_BLOCKS][x % HZ_TILE_BLOCKS];
    const node own = node_at(tree, HZ_BLOCK_LEVELS, x, y);
    *own.lowest_m = block->lowest_m;
    *own.highest_m = block->highest_m;
    for (int32_t level = 0; level < HZ_BLOCK_LEVELS; level++) {
        fine_errors_m(tree, x, y)[level] = *own.error_m;
        hand_across(tree, own, level, HZ_BLOCK_LEVELS, x, y);
        *own.error_m = hz_higher(HZ_MORPH_SPAN * *own.error_m, block->errors_m[level]);
    }
    for (int32_t up = 1; up <= HZ_COUNT(relief->errors_m) && HZ_BLOCK_LEVELS + up < tree->levels;
         up++)
        raise_to(node_at(tree, HZ_BLOCK_LEVELS + up, x >> up, y >> up).error_m,
                 relief->errors_m[up - 1]);
}

bool hz_quadtree_init_coarse(hz_quadtree *tree, const hz_land *land, const hz_relief *reliefs,
                             const hz_hooks *hooks, hz_error *error) {
    if (!allocate(tree, land, HZ_BLOCK_LEVELS, hooks, error))
        return false;
    const int32_t columns = tree->columns[HZ_BLOCK_LEVELS];
    const int32_t rows = tree->rows[HZ_BLOCK_LEVELS];
    tree->fine_errors_m = hz_allocate(&hooks->allocator, (size_t)columns * (size_t)rows,
                                      sizeof *tree->fine_errors_m, error);
    if (!tree->fine_errors_m)
        return false;
    for (int32_t y = 0; y < rows; y++)
        for (int32_t x = 0; x < columns; x++)
            take_block(tree, reliefs, x, y);
    for (int32_t level = HZ_BLOCK_LEVELS + 1; level < tree->levels; level++) {
        hand_level_up(tree, level - 1);
        // Quads that are larger than a tile may be anywhere within their node's heights.
        for (int32_t i = 0; level > HZ_TILE_SHIFT && i < tree->columns[level] * tree->rows[level];
             i++) {
            const node own =
                node_at(tree, level, i % tree->columns[level], i / tree->columns[level]);
            raise_to(own.error_m, *own.highest_m - *own.lowest_m);
        }
    }
    return true;
}

hz_family hz_fine_family_under(const hz_quadtree *tree, int32_t level, int32_t x, int32_t y) {
    x >>= HZ_BLOCK_LEVELS - 1 - level;
    y >>= HZ_BLOCK_LEVELS - 1 - level;
    const node block = node_at(tree, HZ_BLOCK_LEVELS, x, y);
    hz_family family = {0};
    for (int32_t i = 0; i < HZ_COUNT(family.error_m); i++) {
        family.lowest_m[i] = *block.lowest_m;
        family.highest_m[i] = *block.highest_m;
        family.error_m[i] = fine_errors_m(tree, x, y)[level];
    }
    return family;
}

void hz_quadtree_release(hz_quadtree *tree, const hz_hooks *hooks) {
    hz_strays_release(&tree->strays, &hooks->allocator);
    hz_release(&hooks->allocator, tree->memory);
    hz_release(&hooks->allocator, tree->fine_errors_m);
}
