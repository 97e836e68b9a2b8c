// From the Earth's centre to an observer on it. It works in vectors, so poles are no special case.
// Chapters are those of Meeus, "Astronomical Algorithms" (1998).
#include "hz_almanac.h"

#include "bake/sky/orbits.h"

typedef struct vector {
    double x, y, z;
} vector;

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static double length(vector a) {
    return sqrt(dot(a, a));
}

static vector from_angles(double around_deg, double up_deg, double size) {
    return (vector){size * hz_cos_deg(up_deg) * hz_cos_deg(around_deg),
                    size * hz_cos_deg(up_deg) * hz_sin_deg(around_deg), size * hz_sin_deg(up_deg)};
}

static double atan2_deg(double y, double x) {
    return atan2(y, x) / HZ_RAD_PER_DEG;
}

static double within_a_turn(double degrees) {
    return fmod(fmod(degrees, 360) + 360, 360);
}

// Dynamical time less universal time: measured (chapter 10), and then the long-term parabola of
// Morrison and Stephenson (2004). The moon moves 0.01 degrees in a minute.
static double delta_t_s(double year) {
    static const double known[][2] = {{1600, 120}, {1650, 50},  {1700, 9},   {1800, 14}, {1860, 8},
                                      {1880, -5},  {1900, -3},  {1920, 21},  {1960, 33}, {2000, 64},
                                      {2025, 69},  {2200, 442}, {2400, 1056}};
    int32_t i = 1;
    while (i + 1 < HZ_COUNT(known) && known[i][0] < year)
        i++;
    return known[i][1] +
           (year - known[i][0]) * (known[i][1] - known[i - 1][1]) / (known[i][0] - known[i - 1][0]);
}

// Equatorial axes of the date have x to the equinox and z to the north pole.
typedef struct observer {
    double nutation_deg, obliquity_deg;
    double sidereal_deg;
    vector position_km, east, north, up;
} observer;

static observer observer_at(const hz_place *place, double days, double centuries) {
    // Chapter 22, to half a second of arc.
    const double node = 125.04452 - 1934.136261 * centuries;
    const double twice_sun = 2 * (280.4665 + 36000.7698 * centuries);
    observer at = {.nutation_deg = (-17.2 * hz_sin_deg(node) - 1.32 * hz_sin_deg(twice_sun)) / 3600,
                   .obliquity_deg = (84381.448 - 46.815 * centuries + 9.2 * hz_cos_deg(node) +
                                     0.57 * hz_cos_deg(twice_sun)) /
                                    3600};
    // Chapter 12.
    at.sidereal_deg =
        within_a_turn(280.46061837 + 360.98564736629 * days + 0.000387933 * centuries * centuries +
                      at.nutation_deg * hz_cos_deg(at.obliquity_deg) + place->longitude_deg);
    at.up = from_angles(at.sidereal_deg, place->latitude_deg, 1);
    at.north = from_angles(at.sidereal_deg, place->latitude_deg + 90, 1);
    at.east = from_angles(at.sidereal_deg + 90, 0, 1);
    // On the ellipsoid of WGS 84.
    const double eccentricity_squared = 0.00669438;
    const double normal_km = 6378.137 / sqrt(1 - eccentricity_squared * at.up.z * at.up.z);
    at.position_km =
        from_angles(at.sidereal_deg, place->latitude_deg, normal_km + place->altitude_m / 1000);
    at.position_km.z -= eccentricity_squared * normal_km * at.up.z;
    return at;
}

// In kilometres east, north and up.
static vector seen_from(const observer *at, hz_ecliptic_place body) {
    const vector flat =
        from_angles(body.longitude_deg + at->nutation_deg, body.latitude_deg, body.distance_km);
    const double cosine = hz_cos_deg(at->obliquity_deg);
    const double sine = hz_sin_deg(at->obliquity_deg);
    const vector way =
        minus((vector){flat.x, flat.y * cosine - flat.z * sine, flat.y * sine + flat.z * cosine},
              at->position_km);
    return (vector){dot(way, at->east), dot(way, at->north), dot(way, at->up)};
}

// Saemundsson's formula (chapter 16), for 1010 hPa and 10 C at sea level. Under the horizon, where
// it fails, it fades out, so that a setting body never jumps.
static double refraction_deg(double elevation_deg, double altitude_m) {
    const double lowest_deg = -1;
    const double held_deg = fmax(elevation_deg, lowest_deg);
    const double minutes = 1.02 / tan((held_deg + 10.3 / (held_deg + 5.11)) * HZ_RAD_PER_DEG);
    return fmax(minutes, 0) / 60 * exp((elevation_deg - held_deg) / 2) *
           exp(-fmax(altitude_m, 0) / 8400);
}

static hz_sun body_at(vector way_km, double radius_km, const hz_place *place) {
    const double elevation_deg = atan2_deg(way_km.z, hypot(way_km.x, way_km.y));
    return (hz_sun){within_a_turn(atan2_deg(way_km.x, way_km.y) + place->true_north_deg),
                    elevation_deg + refraction_deg(elevation_deg, place->altitude_m),
                    asin(radius_km / length(way_km)) / HZ_RAD_PER_DEG};
}

// Chapter 48, but from the zenith.
static double bright_limb_deg(vector moon, vector to_sun) {
    const vector left = {-moon.y * length(moon), moon.x * length(moon), 0};
    const vector top = {-moon.x * moon.z, -moon.y * moon.z, moon.x * moon.x + moon.y * moon.y};
    return within_a_turn(atan2_deg(dot(to_sun, left), dot(to_sun, top)));
}

bool hz_almanac(hz_heavens *heavens, double unix_s, const hz_place *place, hz_error *error) {
    const double first_s = -11676096000; // 1600-01-01T00:00Z
    const double end_s = 13601088000;    // 2401-01-01T00:00Z
    if (!(unix_s >= first_s && unix_s < end_s))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "the almanac covers the years %d to %d",
                       HZ_FIRST_YEAR, HZ_LAST_YEAR);
    if (!(fabs(place->latitude_deg) <= 90 && fabs(place->longitude_deg) <= 360 &&
          fabs(place->altitude_m) <= 1e6 && isfinite(place->true_north_deg)))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "a place needs a latitude from -90 to 90, a longitude from -360 to 360, an "
                       "altitude within 1000 km and a finite azimuth of true north");
    const double days = unix_s / 86400 - 10957.5; // from J2000.0
    const double centuries = (days + delta_t_s(2000 + days / 365.25) / 86400) / 36525;
    const observer at = observer_at(place, days, centuries);
    const hz_ecliptic_place sun_orbit = hz_sun_orbit(centuries);
    const hz_ecliptic_place moon_orbit = hz_moon_orbit(centuries);
    const vector sun = seen_from(&at, sun_orbit);
    const vector moon = seen_from(&at, moon_orbit);
    const vector moon_to_sun = minus(sun, moon);
    *heavens = (hz_heavens){
        .sun = body_at(sun, 696000, place),
        .moon = body_at(moon, 1737.4, place),
        .pole_azimuth_deg = place->true_north_deg,
        .pole_elevation_deg = place->latitude_deg,
        .sidereal_deg = at.sidereal_deg,
        .moon_phase = within_a_turn(moon_orbit.longitude_deg - sun_orbit.longitude_deg) / 360,
        .moon_lit_share = (1 - dot(moon, moon_to_sun) / length(moon) / length(moon_to_sun)) / 2,
        .moon_bright_limb_deg = bright_limb_deg(moon, moon_to_sun)};
    return true;
}
