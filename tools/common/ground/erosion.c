// Rock rises, and rivers cut it down until each carries off what is lifted. In that balance a
// river's slope falls as a power of the area that it drains (Flint's law), so heights follow from
// the drainage network, and the network from the heights. This alternates the two on finer and
// finer grids, with the network from a priority flood (Barnes, Lehman and Mulla 2014).
#include "tools/common/ground/erosion.h"

#include <math.h>

#include "tools/common/memory.h"
#include "tools/common/noise.h"

enum { COARSEST_SIDE = 48, UNREACHED = -1, QUEUED = -2 };

typedef struct queued {
    float height_m;
    int32_t place;
} queued;

typedef struct land {
    const landscape *plan;
    int32_t side;
    float cell_m;
    float *heights_m, *spare, *steepness, *area_m2, *outlets_m;
    int32_t *receiver; // the neighbour that each place drains to; itself at an outlet
    int32_t *order;    // receivers before those that drain to them
    queued *heap;
} land;

static void survey(land *ground) {
    const landscape *plan = ground->plan;
    const int32_t last = ground->side - 1;
    for (int32_t row = 0, place = 0; row <= last; row++)
        for (int32_t column = 0; column <= last; column++, place++) {
            const bedrock rock =
                plan->rock_at(plan, (float)column * ground->cell_m, (float)row * ground->cell_m,
                              !row || !column || row == last || column == last);
            ground->steepness[place] = rock.steepness;
            ground->outlets_m[place] = rock.outlet_m;
        }
}

static bool is_outlet(const land *ground, int32_t place) {
    return !isnan(ground->outlets_m[place]);
}

// ---- Drainage

static void push(queued *heap, int32_t *count, queued item) {
    int32_t at = (*count)++;
    for (; at && heap[(at - 1) / 2].height_m > item.height_m; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static queued pop(queued *heap, int32_t *count) {
    const queued lowest = heap[0];
    const queued last = heap[--*count];
    int32_t at = 0;
    for (int32_t child = 1; child < *count; at = child, child = 2 * at + 1) {
        child += child + 1 < *count && heap[child + 1].height_m < heap[child].height_m;
        if (heap[child].height_m >= last.height_m)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return lowest;
}

static float cells_between(const land *ground, int32_t a, int32_t b) {
    return abs(a - b) == 1 || abs(a - b) == ground->side ? 1 : 1.41421356F;
}

// Chance has a say in which neighbour is steepest, or rivers would run in eight straight lines.
static void visit(land *ground, int32_t place, int32_t *waiting, uint64_t *seed) {
    const int32_t side = ground->side;
    const int32_t column = place % side;
    const int32_t row = place / side;
    int32_t receiver = place;
    float steepest = -INFINITY;
    for (int32_t y = hz_max(row - 1, 0); y <= hz_min(row + 1, side - 1); y++) {
        for (int32_t next = y * side + hz_max(column - 1, 0);
             next <= y * side + hz_min(column + 1, side - 1); next++) {
            if (ground->receiver[next] == UNREACHED) {
                ground->receiver[next] = QUEUED;
                push(ground->heap, waiting, (queued){ground->heights_m[next], next});
            } else if (ground->receiver[next] != QUEUED && !is_outlet(ground, place)) {
                const float fall = (ground->heights_m[place] - ground->heights_m[next]) /
                                   cells_between(ground, place, next) * (0.5F + random_share(seed));
                receiver = fall > steepest ? next : receiver;
                steepest = fmaxf(fall, steepest);
            }
        }
    }
    ground->receiver[place] = receiver;
}

static void drain(land *ground, uint64_t seed) {
    const int32_t side = ground->side;
    int32_t waiting = 0;
    for (int32_t place = 0; place < side * side; place++) {
        ground->receiver[place] = is_outlet(ground, place) ? QUEUED : UNREACHED;
        ground->area_m2[place] = ground->cell_m * ground->cell_m;
        if (is_outlet(ground, place))
            push(ground->heap, &waiting, (queued){ground->heights_m[place], place});
    }
    for (int32_t done = 0; waiting; done++) {
        ground->order[done] = pop(ground->heap, &waiting).place;
        visit(ground, ground->order[done], &waiting, &seed);
    }
    for (int32_t i = side * side - 1; i >= 0; i--)
        if (ground->receiver[ground->order[i]] != ground->order[i])
            ground->area_m2[ground->receiver[ground->order[i]]] +=
                ground->area_m2[ground->order[i]];
}

// ---- Heights

// Moves each place part of the way to the height that its river would settle at. The largest rivers
// run on their own gravel, and are flatter still.
static void erode(land *ground, float share) {
    const float hillside_m2 = 30000; // below this, landslides set the slope
    float *balanced_m = ground->spare;
    for (int32_t i = 0; i < ground->side * ground->side; i++) {
        const int32_t place = ground->order[i];
        const int32_t below = ground->receiver[place];
        const float wetness = 1 + ground->area_m2[place] / hillside_m2;
        const float slope = ground->steepness[place] / sqrtf(sqrtf(wetness)) / (1 + wetness / 700);
        balanced_m[place] =
            below == place
                ? ground->outlets_m[place]
                : balanced_m[below] + slope * ground->cell_m * cells_between(ground, place, below);
    }
    for (int32_t place = 0; place < ground->side * ground->side; place++)
        ground->heights_m[place] = mix(ground->heights_m[place], balanced_m[place], share);
}

// Loose rock slides off what is too steep, and soil creeps into the hollows.
static void slump(land *ground) {
    const int32_t side = ground->side;
    const float cliff_m = 1.3F * ground->cell_m;
    const float *old_m =
        memcpy(ground->spare, ground->heights_m, (size_t)side * (size_t)side * sizeof(float));
    for (int32_t row = 0, place = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++, place++) {
            if (is_outlet(ground, place))
                continue;
            const int32_t neighbours[] = {place - (column > 0), place + (column < side - 1),
                                          place - side * (row > 0),
                                          place + side * (row < side - 1)};
            float hollow_m = 0;
            float slide_m = 0;
            for (int32_t i = 0; i < HZ_COUNT(neighbours); i++) {
                const float rise_m = old_m[neighbours[i]] - old_m[place];
                hollow_m += rise_m;
                slide_m += rise_m > cliff_m    ? rise_m - cliff_m
                           : rise_m < -cliff_m ? rise_m + cliff_m
                                               : 0;
            }
            ground->heights_m[place] += 0.12F * slide_m + (hollow_m > 0 ? 0.07F : 0.03F) * hollow_m;
        }
    }
}

// Resamples onto a finer grid, with some roughness for the next rivers to start from.
static void refine(land *ground, int32_t side) {
    const int32_t old_side = ground->side;
    const float *old_m = memcpy(ground->spare, ground->heights_m,
                                (size_t)old_side * (size_t)old_side * sizeof(float));
    const float scale = (float)(old_side - 1) / (float)(side - 1);
    uint64_t seed = ground->plan->seed + (uint64_t)side;
    ground->side = side;
    ground->cell_m = ground->plan->extent_m / (float)(side - 1);
    survey(ground);
    for (int32_t row = 0, place = 0; row < side; row++) {
        const int32_t y = hz_min((int32_t)((float)row * scale), old_side - 2);
        for (int32_t column = 0; column < side; column++, place++) {
            const int32_t x = hz_min((int32_t)((float)column * scale), old_side - 2);
            const float *corner = old_m + (ptrdiff_t)y * old_side + x;
            const float across = (float)column * scale - (float)x;
            const float bumps =
                noise(ground->plan->seed + (uint64_t)side, (float)column / 12, (float)row / 12, 2) *
                    2 +
                random_share(&seed) - 0.5F;
            ground->heights_m[place] = mix(mix(corner[0], corner[1], across),
                                           mix(corner[old_side], corner[old_side + 1], across),
                                           (float)row * scale - (float)y) +
                                       0.35F * ground->steepness[place] * ground->cell_m * bumps;
        }
    }
}

static void shape(land *ground, int32_t side) {
    int32_t halvings = 0;
    while (side >> (halvings + 1) >= COARSEST_SIDE)
        halvings++;
    ground->side = 2;
    for (int32_t i = 0; i < 4; i++)
        ground->heights_m[i] = ground->plan->lowland_m;
    for (; halvings >= 0; halvings--) {
        refine(ground, ((side - 1) >> halvings) + 1);
        const int32_t rounds = 3 + halvings * halvings;
        for (int32_t round = 0; round < rounds; round++) {
            drain(ground, ground->plan->seed + (uint64_t)round);
            erode(ground, 0.3F);
            slump(ground);
            slump(ground);
        }
    }
}

float *erode_landscape(const landscape *plan, int32_t side, hz_error *error) {
    const size_t count = (size_t)side * (size_t)side;
    land ground = {plan, .heights_m = allocate(count, sizeof(float), error),
                   .spare = allocate(count, 4 * sizeof(float), error),
                   .receiver = allocate(count, 2 * sizeof(int32_t), error),
                   .heap = allocate(count, sizeof(queued), error)};
    const bool ok = ground.heights_m && ground.spare && ground.receiver && ground.heap;
    if (ok) {
        ground.steepness = ground.spare + count;
        ground.area_m2 = ground.spare + 2 * count;
        ground.outlets_m = ground.spare + 3 * count;
        ground.order = ground.receiver + count;
        shape(&ground, side);
    }
    free(ground.spare);
    free(ground.receiver);
    free(ground.heap);
    if (ok)
        return ground.heights_m;
    free(ground.heights_m);
    return NULL;
}
