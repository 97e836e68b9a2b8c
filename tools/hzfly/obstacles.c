// Each model becomes voxels, a word for each column, and props are hashed by a grid whose cells are
// as wide as the widest reaches.
#include "tools/hzfly/obstacles.h"

#include "tools/common/memory.h"
#include "tools/hzfly/numbers.h"

enum { COLUMNS = 48, LAYERS = 64, WIDEST_BODY_M = 2 };

typedef struct solid {
    double reach_m, bottom_m, column_m, layer_m;
    uint64_t layers[COLUMNS][COLUMNS]; // by z and x
} solid;

typedef struct obstacle {
    const hz_prop *prop;
    const solid *shape;
} obstacle;

static int32_t index_of(double place, int32_t count) {
    return (int32_t)clamp(floor(place), 0, count - 1);
}

static int32_t column_of(const solid *shape, double place_m) {
    return index_of((place_m + shape->reach_m) / shape->column_m, COLUMNS);
}

static int32_t layer_of(const solid *shape, double y_m) {
    return index_of((y_m - shape->bottom_m) / shape->layer_m, LAYERS);
}

static void fill_triangle(solid *shape, const float *a, const float *b, const float *c) {
    const double voxel_m[3] = {shape->column_m, shape->layer_m, shape->column_m};
    double voxels[2] = {1, 1}; // along the edges from a
    for (int32_t i = 0; i < 3; i++) {
        voxels[0] = fmax(voxels[0], ceil(fabsf(b[i] - a[i]) / voxel_m[i]));
        voxels[1] = fmax(voxels[1], ceil(fabsf(c[i] - a[i]) / voxel_m[i]));
    }
    for (int32_t u = 0; u <= voxels[0]; u++)
        for (int32_t v = 0; u / voxels[0] + v / voxels[1] <= 1; v++) {
            double at_m[3];
            for (int32_t i = 0; i < 3; i++)
                at_m[i] = mix(a[i], b[i], u / voxels[0]) + (c[i] - a[i]) * (v / voxels[1]);
            shape->layers[column_of(shape, at_m[2])][column_of(shape, at_m[0])] |=
                (uint64_t)1 << layer_of(shape, at_m[1]);
        }
}

static void fill_solid(solid *shape, const hz_form *mesh) {
    double top_m = 0.01;
    shape->reach_m = 0.01;
    for (int32_t i = 0; i < mesh->vertex_count; i++) {
        const float *at_m = mesh->vertices[i].position_m;
        shape->reach_m = fmax(shape->reach_m, hypotf(at_m[0], at_m[2]));
        shape->bottom_m = fmin(shape->bottom_m, at_m[1]);
        top_m = fmax(top_m, at_m[1]);
    }
    shape->column_m = 2 * shape->reach_m / COLUMNS;
    shape->layer_m = (top_m - shape->bottom_m) / LAYERS;
    for (const uint32_t *corner = mesh->indices; corner < mesh->indices + mesh->index_count;
         corner += 3)
        fill_triangle(shape, mesh->vertices[corner[0]].position_m,
                      mesh->vertices[corner[1]].position_m, mesh->vertices[corner[2]].position_m);
}

static uint32_t bucket_of(const obstacles *all, double x_m, double z_m) {
    const uint32_t column = (uint32_t)(int64_t)floor(x_m / all->cell_m);
    const uint32_t row = (uint32_t)(int64_t)floor(z_m / all->cell_m);
    return (column + 181 * row) % OBSTACLE_BUCKETS;
}

static int32_t props_in(const scenery *things, int32_t group) {
    return things->plan->groups[group].kind == GROUP_PROPS ? things->placed[group].count : 0;
}

static bool fill_solids(obstacles *all, const scenery *things, hz_error *error) {
    for (int32_t i = 0; i < things->plan->count; i++) {
        const planting *rules = &things->plan->groups[i].rules;
        if (!props_in(things, i))
            continue;
        hz_model *model = model_generate((model_kind)rules->model, (uint64_t)rules->seed, error);
        if (!model)
            return false;
        fill_solid(&all->solids[i], &model->forms[0]);
        free(model);
        for (int32_t k = 0; k < props_in(things, i); k++)
            all->cell_m = fmax(all->cell_m, all->solids[i].reach_m * things->placed[i].at[k].scale +
                                                2 * WIDEST_BODY_M);
    }
    return true;
}

bool obstacles_open(obstacles *all, const scenery *things, hz_error *error) {
    *all = (obstacles){0};
    size_t count = 0;
    for (int32_t i = 0; things->plan && i < things->plan->count; i++)
        count += (size_t)props_in(things, i);
    if (!count)
        return true;
    all->solids = allocate_zeroed((size_t)things->plan->count, sizeof(solid), error);
    all->items = allocate(count, sizeof(obstacle), error);
    all->bucket_starts = allocate_zeroed(OBSTACLE_BUCKETS + 1, sizeof(int32_t), error);
    if (!all->solids || !all->items || !all->bucket_starts || !fill_solids(all, things, error))
        return false;
    // A counting sort: the first pass finds where each bucket ends, and the second fills it from
    // there.
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < things->plan->count; i++)
            for (int32_t k = 0; k < props_in(things, i); k++) {
                const hz_prop *prop = &things->placed[i].at[k];
                int32_t *start =
                    &all->bucket_starts[bucket_of(all, prop->position_m[0], prop->position_m[2])];
                *start += pass ? -1 : 1;
                if (pass)
                    all->items[*start] = (obstacle){prop, &all->solids[i]};
            }
        for (int32_t i = 0; !pass && i < OBSTACLE_BUCKETS; i++)
            all->bucket_starts[i + 1] += all->bucket_starts[i];
    }
    return true;
}

void obstacles_close(obstacles *all) {
    free(all->solids);
    free(all->items);
    free(all->bucket_starts);
    *all = (obstacles){0};
}

static double top_of(const obstacle *item, const body *moving) {
    const hz_prop *prop = item->prop;
    const solid *shape = item->shape;
    const double east_m = (moving->x_m - prop->position_m[0]) / prop->scale;
    const double south_m = (moving->z_m - prop->position_m[2]) / prop->scale;
    const double radius_m = moving->radius_m / prop->scale;
    if (fmax(fabs(east_m), fabs(south_m)) > shape->reach_m + radius_m)
        return -INFINITY;
    const double yaw = prop->yaw_deg * HZ_RAD_PER_DEG;
    const double x_m = east_m * cos(yaw) + south_m * sin(yaw);
    const double z_m = south_m * cos(yaw) - east_m * sin(yaw);
    const double base_m = prop->position_m[1] + prop->rise * x_m * prop->scale;
    const double lowest_m = (moving->lowest_m - base_m) / prop->scale;
    const double highest_m = (moving->highest_m - base_m) / prop->scale;
    if (highest_m < shape->bottom_m || lowest_m >= shape->bottom_m + LAYERS * shape->layer_m ||
        fmax(fabs(x_m), fabs(z_m)) > shape->reach_m + radius_m)
        return -INFINITY;
    uint64_t layers = 0;
    for (int32_t row = column_of(shape, z_m - radius_m); row <= column_of(shape, z_m + radius_m);
         row++)
        for (int32_t column = column_of(shape, x_m - radius_m);
             column <= column_of(shape, x_m + radius_m); column++)
            layers |= shape->layers[row][column];
    for (int32_t layer = layer_of(shape, highest_m); layer >= layer_of(shape, lowest_m); layer--)
        if (layers >> layer & 1)
            return base_m + prop->scale * (shape->bottom_m + (layer + 1) * shape->layer_m);
    return -INFINITY;
}

double obstacles_top_m(const obstacles *all, const body *moving) {
    double top_m = -INFINITY;
    for (int32_t south = -1; all->items && south <= 1; south++)
        for (int32_t east = -1; east <= 1; east++) {
            const uint32_t bucket =
                bucket_of(all, moving->x_m + east * all->cell_m, moving->z_m + south * all->cell_m);
            for (int32_t i = all->bucket_starts[bucket]; i < all->bucket_starts[bucket + 1]; i++)
                top_m = fmax(top_m, top_of(&all->items[i], moving));
        }
    return top_m;
}
