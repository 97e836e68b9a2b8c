#include "terrain/shadows/slots.h"

#include <math.h>
#include <string.h>

static const double same_deg = 1e-5;
// Sweeps this close together blend to within their own error.
static const double closest_keys_deg = 0.5;
// Most frames then upload nothing.
static const double key_interval_s = 3;

static double offset_deg(const hz_slots *slots, double azimuth_deg) {
    const double offset = remainder(azimuth_deg - slots->azimuth_deg, 360);
    return fabs(offset) < same_deg ? 0 : offset;
}

static double offset_of(const hz_slots *slots, int32_t index) {
    return offset_deg(slots, slots->held[index].azimuth_deg);
}

// The nearest usable slot at least `from_deg` along a way, which is 1 or -1; or -1.
static int32_t nearest(const hz_slots *slots, double way, double from_deg) {
    int32_t best = -1;
    double best_deg = INFINITY;
    for (int32_t i = 0; i < HZ_SLOT_COUNT; i++) {
        const hz_slot_kind kind = slots->held[i].kind;
        const double along_deg = way * offset_of(slots, i);
        const bool is_usable = kind == HZ_SLOT_BAKED || (kind == HZ_SLOT_EXACT && slots->refines);
        if (is_usable && along_deg >= from_deg &&
            (along_deg < best_deg || (along_deg == best_deg && kind == HZ_SLOT_EXACT))) {
            best = i;
            best_deg = along_deg;
        }
    }
    return best;
}

// The slots on each side of the light, and how far off they are: INFINITY for none.
typedef struct bracket {
    int32_t slots[2];
    double gaps_deg[2];
    bool is_whole;
} bracket;

static bracket bracket_of(const hz_slots *slots) {
    bracket pair;
    for (int32_t side = 0; side < 2; side++) {
        pair.slots[side] = nearest(slots, 2 * side - 1, 0);
        pair.gaps_deg[side] =
            pair.slots[side] < 0 ? INFINITY : fabs(offset_of(slots, pair.slots[side]));
    }
    pair.is_whole = pair.gaps_deg[0] + pair.gaps_deg[1] < 1.4 * slots->step_deg;
    return pair;
}

static bool find_goal(const hz_slots *slots, double goal[HZ_SLOT_COUNT]) {
    const bracket pair = bracket_of(slots);
    const int32_t nearer = pair.gaps_deg[1] < pair.gaps_deg[0];
    memset(goal, 0, HZ_SLOT_COUNT * sizeof *goal);
    if (!pair.is_whole && !(pair.gaps_deg[nearer] < slots->step_deg / 3))
        return false;
    const bool blends = pair.is_whole && pair.gaps_deg[nearer] > 0;
    const double share = blends ? pair.gaps_deg[nearer] / (pair.gaps_deg[0] + pair.gaps_deg[1]) : 0;
    goal[pair.slots[nearer]] = 1 - share;
    if (blends)
        goal[pair.slots[!nearer]] = share;
    return true;
}

static bool weigh(hz_slots *slots) {
    double goal[HZ_SLOT_COUNT];
    if (!find_goal(slots, goal))
        return false;
    for (int32_t i = 0; i < HZ_SLOT_COUNT; i++)
        slots->weights[i] = goal[i] + slots->residues[i] * slots->fade_left;
    return true;
}

static void begin_fade(hz_slots *slots) {
    double goal[HZ_SLOT_COUNT];
    slots->fade_left = 0;
    if (!find_goal(slots, goal))
        return;
    for (int32_t i = 0; i < HZ_SLOT_COUNT; i++) {
        slots->residues[i] = slots->weights[i] - goal[i];
        slots->fade_left = fabs(slots->residues[i]) > 1e-9 ? 1 : slots->fade_left;
    }
}

double hz_rate_after(double rate_deg_per_s, double turn_deg, double elapsed_s) {
    const double memory_s = 0.1;
    const double jump_deg = 10; // is no motion to get ahead of
    if (turn_deg == 0)
        return elapsed_s > 0 ? 0 : rate_deg_per_s;
    return fabs(turn_deg) > jump_deg || elapsed_s > 1
               ? 0
               : (rate_deg_per_s * memory_s + turn_deg) / (memory_s + elapsed_s);
}

bool hz_slots_follow(hz_slots *slots, double azimuth_deg, bool refines, double elapsed_s) {

    if (refines != slots->refines) {
        slots->refines = refines;
        begin_fade(slots);
    }
    slots->rate_deg_per_s = hz_rate_after(
        slots->rate_deg_per_s, remainder(azimuth_deg - slots->azimuth_deg, 360), elapsed_s);
    slots->azimuth_deg = azimuth_deg;
    slots->fade_left = fmax(slots->fade_left - hz_fade_step(elapsed_s, HZ_FADE_S), 0);
    if (weigh(slots))
        return true;
    slots->rate_deg_per_s = 0; // it has jumped, or only now appeared
    return false;
}

// The first baked direction at least `from_deg` along a way from the light.
static hz_slot baked_toward(const hz_slots *slots, double way, double from_deg) {
    const double place = (way * slots->azimuth_deg + from_deg - same_deg) / slots->step_deg;
    return (hz_slot){HZ_SLOT_BAKED, way * ceil(place) * slots->step_deg};
}

static hz_slot missing_side(const hz_slots *slots, const bracket *pair) {
    if (pair->is_whole)
        return (hz_slot){HZ_SLOT_EMPTY, 0};
    const hz_slot below = baked_toward(slots, -1, 0);
    const bool has_below = pair->gaps_deg[0] <= -offset_deg(slots, below.azimuth_deg) + same_deg;
    return has_below ? baked_toward(slots, 1, 0) : below;
}

static hz_slot for_still_light(const hz_slots *slots, const bracket *pair) {
    if (!slots->refines)
        return missing_side(slots, pair);
    const bool is_there =
        pair->gaps_deg[0] == 0 && slots->held[pair->slots[0]].kind == HZ_SLOT_EXACT;
    return (hz_slot){is_there ? HZ_SLOT_EMPTY : HZ_SLOT_EXACT, slots->azimuth_deg};
}

static hz_slot for_moving_light(const hz_slots *slots, const bracket *pair) {
    if (!pair->is_whole)
        return missing_side(slots, pair);
    const double way = slots->rate_deg_per_s > 0 ? 1 : -1;
    const double lead_deg = fabs(slots->rate_deg_per_s) * fmax(4 * slots->delay_s, key_interval_s);
    const double spacing_deg = fmax(lead_deg, closest_keys_deg);
    const double front_deg = pair->gaps_deg[way > 0];
    const int32_t beyond = nearest(slots, way, front_deg + same_deg);
    const double beyond_deg = beyond < 0 ? INFINITY : way * offset_of(slots, beyond);
    if (!slots->refines || lead_deg > slots->step_deg / 2) {
        const hz_slot next = baked_toward(slots, way, front_deg + 2 * same_deg);
        const bool is_there = beyond_deg < front_deg + 1.01 * slots->step_deg;
        return is_there ? (hz_slot){HZ_SLOT_EMPTY, 0} : next;
    }
    if (front_deg > 3 * spacing_deg)
        return (hz_slot){HZ_SLOT_EXACT, slots->azimuth_deg + way * spacing_deg};
    // A light as slow as the real sun is better served by a sweep where it is.
    if (front_deg > 0 && slots->held[pair->slots[way < 0]].kind != HZ_SLOT_EXACT &&
        lead_deg < front_deg / 4)
        return (hz_slot){HZ_SLOT_EXACT, slots->azimuth_deg};
    return (hz_slot){beyond_deg < front_deg + 3 * spacing_deg ? HZ_SLOT_EMPTY : HZ_SLOT_EXACT,
                     slots->azimuth_deg + way * (front_deg + spacing_deg)};
}

// Of the slots that the picture can spare, the one that the light is least likely to need.
static int32_t vacate(hz_slots *slots, const bracket *pair) {
    int32_t best = -1;
    double best_deg = -1;
    for (int32_t i = 0; i < HZ_SLOT_COUNT; i++) {
        if (i == pair->slots[0] || i == pair->slots[1] ||
            fabs(slots->residues[i] * slots->fade_left) > 1e-9)
            continue;
        const double offset = offset_of(slots, i);
        const double worth_deg =
            slots->held[i].kind == HZ_SLOT_EMPTY
                ? INFINITY
                : fabs(offset) + (offset * slots->rate_deg_per_s < 0 ? 180 : 0);
        best = worth_deg > best_deg ? i : best;
        best_deg = fmax(worth_deg, best_deg);
    }
    if (best >= 0)
        slots->held[best].kind = HZ_SLOT_EMPTY;
    return best;
}

int32_t hz_slots_next(hz_slots *slots, hz_slot *wanted) {
    const bracket pair = bracket_of(slots);
    *wanted = (slots->rate_deg_per_s == 0 ? for_still_light : for_moving_light)(slots, &pair);
    return wanted->kind == HZ_SLOT_EMPTY ? -1 : vacate(slots, &pair);
}

int32_t hz_slots_next_now(hz_slots *slots, bool settles, hz_slot *wanted) {
    const bracket pair = bracket_of(slots);
    slots->fade_left = 0;
    slots->rate_deg_per_s = settles ? 0 : slots->rate_deg_per_s;
    (void)weigh(slots);
    *wanted = (settles ? for_still_light : missing_side)(slots, &pair);
    return wanted->kind == HZ_SLOT_EMPTY ? -1 : vacate(slots, &pair);
}

void hz_slots_fill(hz_slots *slots, int32_t index, hz_slot content, bool fades) {
    slots->held[index] = content;
    if (fades)
        begin_fade(slots);
    (void)weigh(slots);
}

bool hz_slots_are_settled(const hz_slots *slots) {
    const bracket pair = bracket_of(slots);
    return slots->fade_left == 0 && for_still_light(slots, &pair).kind == HZ_SLOT_EMPTY;
}
