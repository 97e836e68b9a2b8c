#include "tools/hzfly/daylight.h"

#include "tools/hzfly/numbers.h"

static const double latitude = 45 * HZ_RAD_PER_DEG, declination = 10 * HZ_RAD_PER_DEG;

hz_sun day_sun_at(double hour) {
    const double turn = (hour - 12) * 15 * HZ_RAD_PER_DEG;
    const double rise =
        sin(latitude) * sin(declination) + cos(latitude) * cos(declination) * cos(turn);
    const double from_south =
        atan2(sin(turn), cos(turn) * sin(latitude) - tan(declination) * cos(latitude));
    return (hz_sun){180 + from_south / HZ_RAD_PER_DEG, asin(rise) / HZ_RAD_PER_DEG,
                    HZ_SUN_RADIUS_DEG};
}

double day_hour(const scene *shown) {
    if (shown->when.has_time)
        return wrap((shown->when.unix_s + 60.0 * shown->when.zone_minutes) / 3600, 24);
    const double from_south = (shown->sun.azimuth_deg - 180) * HZ_RAD_PER_DEG;
    const double turn =
        atan2(sin(from_south), cos(from_south) * sin(latitude) +
                                   tan(shown->sun.elevation_deg * HZ_RAD_PER_DEG) * cos(latitude));
    return wrap(12 + turn / HZ_RAD_PER_DEG / 15, 24);
}

void day_advance(scene *shown, double seconds) {
    if (shown->when.has_time)
        shown->when.unix_s += seconds;
    else
        shown->sun = day_sun_at(day_hour(shown) + seconds / 3600);
}

void day_set_hour(scene *shown, double hour) {
    day_advance(shown, 3600 * (hour - day_hour(shown)));
}

void day_move_sun(scene *shown, double clockwise_deg, double up_deg) {
    hz_sun *sun = &shown->sun;
    shown->when.unix_s += 240 * clockwise_deg;
    sun->azimuth_deg = wrap(sun->azimuth_deg + clockwise_deg, 360);
    sun->elevation_deg = clamp(sun->elevation_deg + up_deg, -90, 90);
}
