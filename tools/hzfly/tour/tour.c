#include "tools/hzfly/tour/tour.h"

#include "tools/hzfly/daylight.h"

bool tour_start(tour *guide, world *place, hz_error *error) {
    scene *shown = world_scene(place);
    tour_stop_here(guide, place);
    if (!world_plan_tour(place, error))
        return false;
    guide->way = &place->way;
    guide->time_s = 0;
    guide->clock = shown->when;
    // --sun takes away the place that the stops' times need.
    if (!shown->when.has_time)
        shown->when = place->own_time;
    route_follow(guide->way, 0, shown);
    hz_post_cut(place->view.post);
    return true;
}

void tour_advance(tour *guide, world *place, double elapsed_s) {
    guide->time_s += elapsed_s;
    if (guide->time_s > guide->way->length_s) {
        guide->time_s = 0;
        hz_post_cut(place->view.post);
    }
    route_follow(guide->way, guide->time_s, world_scene(place));
}

void tour_stop_here(tour *guide, world *place) {
    if (!tour_is_on(guide))
        return;
    guide->way = NULL;
    scene *shown = world_scene(place);
    if (guide->clock.has_time && !shown->when.has_time) {
        const double hour = day_hour(shown);
        shown->when = guide->clock;
        day_set_hour(shown, hour);
    }
}
