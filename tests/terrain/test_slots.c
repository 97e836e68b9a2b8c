// Which horizons are on the GPU as the light moves, in a simulation with no GL.
#include "terrain/shadows/slots.h"
#include "tests/support/check.h"

enum { FRAMES_PER_S = 60 };

typedef struct flight {
    hz_slots slots;
    int32_t delay_frames; // for a slot to arrive
    int32_t incoming, frames_left;
    hz_slot wanted;
    int32_t stalls, arrivals, exact_arrivals;
    double largest_jump, widest_blend_deg;
} flight;

static flight begin(int32_t delay_frames) {
    return (flight){{.step_deg = 11.25, .delay_s = (double)delay_frames / FRAMES_PER_S},
                    delay_frames,
                    .incoming = -1};
}

// The mean distance from the light to what is shown.
static double blend_deg(const hz_slots *slots) {
    double sum_deg = 0;
    double total = 0;
    for (int32_t i = 0; i < HZ_SLOT_COUNT; i++) {
        assert_true(slots->held[i].kind != HZ_SLOT_EMPTY || fabs(slots->weights[i]) < 1e-9);
        sum_deg += fabs(slots->weights[i] *
                        remainder(slots->held[i].azimuth_deg - slots->azimuth_deg, 360));
        total += slots->weights[i];
    }
    assert_near(total, 1, 1e-9);
    return sum_deg;
}

static void step(flight *run, double azimuth_deg, bool refines) {
    hz_slots *slots = &run->slots;
    const hz_slots before = *slots;
    if (!hz_slots_follow(slots, remainder(azimuth_deg, 360), refines, 1.0 / FRAMES_PER_S)) {
        run->stalls++;
        while ((run->incoming = hz_slots_next_now(slots, false, &run->wanted)) >= 0)
            hz_slots_fill(slots, run->incoming, run->wanted, false);
        return;
    }
    if (run->incoming < 0) {
        run->incoming = hz_slots_next(slots, &run->wanted);
        run->frames_left = run->delay_frames;
    } else if (!--run->frames_left) {
        hz_slots_fill(slots, run->incoming, run->wanted, true);
        run->arrivals++;
        run->exact_arrivals += run->wanted.kind == HZ_SLOT_EXACT;
        run->incoming = -1;
    }
    for (int32_t i = 0; i < HZ_SLOT_COUNT; i++)
        run->largest_jump = fmax(run->largest_jump, fabs(slots->weights[i] - before.weights[i]));
    run->widest_blend_deg = fmax(run->widest_blend_deg, blend_deg(slots));
}

static double turn(flight *run, double azimuth_deg, double deg_per_s, int32_t seconds,
                   bool refines) {
    for (int32_t i = 0; i < seconds * FRAMES_PER_S; i++)
        step(run, azimuth_deg += deg_per_s / FRAMES_PER_S, refines);
    return azimuth_deg;
}

static const double one_fade_step = 1 / (HZ_FADE_S * FRAMES_PER_S);

TEST(baked_directions_serve_at_once_and_a_sweep_fades_in) {
    flight run = begin(10);
    step(&run, 50, true);
    assert_near(blend_deg(&run.slots), 2 * 5 * 6.25 / 11.25, 1e-9);
    assert_false(hz_slots_are_settled(&run.slots));
    turn(&run, 50, 0, 2, true);
    assert_true(hz_slots_are_settled(&run.slots));
    assert_near(blend_deg(&run.slots), 0, 1e-9);
    assert_near(run.largest_jump, one_fade_step, 1e-6);
    assert_true(run.stalls == 1 && run.arrivals == 1);

    turn(&run, 50, 0, 2, false);
    assert_near(blend_deg(&run.slots), 2 * 5 * 6.25 / 11.25, 1e-9);
    assert_near(run.largest_jump, one_fade_step, 1e-6);
}

TEST(a_slow_light_stays_between_close_sweeps_and_never_stalls) {
    const double rates[] = {0.004, -0.004, 0.1, -0.5, 1};
    for (int32_t i = 0; i < HZ_COUNT(rates); i++) {
        flight run = begin(12);
        const double azimuth_deg = turn(&run, 174.4, rates[i], 8, true);
        run.widest_blend_deg = 0;
        turn(&run, azimuth_deg, rates[i], 200, true);
        check(run.widest_blend_deg <= fmax(0.3, 1.6 * fabs(rates[i])), "%g at rate %g",
              run.widest_blend_deg, rates[i]);
        check(run.stalls == 1 && run.largest_jump < 1.3 * one_fade_step && run.arrivals < 75,
              "at rate %g: %d stalls, a jump of %g, %d arrivals", rates[i], run.stalls,
              run.largest_jump, run.arrivals);
    }
}

TEST(a_fast_light_has_baked_directions_fetched_ahead_of_it) {
    for (int32_t way = -1; way <= 1; way += 2) {
        flight run = begin(8);
        const double azimuth_deg = turn(&run, 3, 30 * way, 30, true);
        check(run.stalls == 1 && run.exact_arrivals <= 1, "%d stalls, %d sweeps", run.stalls,
              run.exact_arrivals);
        assert_near(run.arrivals, 900 / 11.25, 2);
        turn(&run, azimuth_deg, 0, 2, true);
        assert_near(blend_deg(&run.slots), 0, 1e-9);
        assert_true(run.largest_jump < 2 * one_fade_step);
    }
}

TEST(a_light_that_is_dragged_to_and_fro_is_always_shown_and_settles) {
    flight run = begin(9);
    double azimuth_deg = 0;
    for (int32_t i = 0; i < 6000; i++)
        step(&run, azimuth_deg = 25 * sin(i * 0.004) * sin(i * 0.0113) + (i / 700 % 2 ? 0.3 : 0),
             i / 1000 != 3);
    assert_true(run.widest_blend_deg < 11.25 && run.stalls < 4);
    turn(&run, azimuth_deg, 0, 2, true);
    assert_true(hz_slots_are_settled(&run.slots));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baked_directions_serve_at_once_and_a_sweep_fades_in),
        cmocka_unit_test(a_slow_light_stays_between_close_sweeps_and_never_stalls),
        cmocka_unit_test(a_fast_light_has_baked_directions_fetched_ahead_of_it),
        cmocka_unit_test(a_light_that_is_dragged_to_and_fro_is_always_shown_and_settles),
    };
    return cmocka_run_group_tests_name("slots", tests, NULL, NULL);
}
