#include "bake/sky/orbits.h"

static double cubic(double t, double a, double b, double c, double d) {
    return a + t * (b + t * (c + t * d));
}

// Chapter 25: an unperturbed ellipse, good to 0.01 degrees.
hz_ecliptic_place hz_sun_orbit(double centuries) {
    const double t = centuries;
    const double au_km = 149597870.7;
    const double anomaly = cubic(t, 357.52911, 35999.05029, -0.0001537, 0);
    const double eccentricity = cubic(t, 0.016708634, -0.000042037, -0.0000001267, 0);
    const double centre = cubic(t, 1.914602, -0.004817, -0.000014, 0) * hz_sin_deg(anomaly) +
                          (0.019993 - 0.000101 * t) * hz_sin_deg(2 * anomaly) +
                          0.000289 * hz_sin_deg(3 * anomaly);
    const double distance_au = 1.000001018 * (1 - eccentricity * eccentricity) /
                               (1 + eccentricity * hz_cos_deg(anomaly + centre));
    const double aberration = 20.4898 / 3600 / distance_au;
    return (hz_ecliptic_place){cubic(t, 280.46646, 36000.76983, 0.0003032, 0) + centre - aberration,
                               0, distance_au * au_km};
}

enum { ELONGATION, SUN_ANOMALY, MOON_ANOMALY, FROM_NODE, ARGUMENTS };

typedef struct term {
    int8_t multiples[ARGUMENTS];
    int32_t sine_microdeg, cosine_m;
} term;

// Tables 47.A and 47.B, down to about 0.0005 degrees.
static const term longitude_terms[] = {{{0, 0, 1, 0}, 6288774, -20905355},
                                       {{2, 0, -1, 0}, 1274027, -3699111},
                                       {{2, 0, 0, 0}, 658314, -2955968},
                                       {{0, 0, 2, 0}, 213618, -569925},
                                       {{0, 1, 0, 0}, -185116, 48888},
                                       {{0, 0, 0, 2}, -114332, -3149},
                                       {{2, 0, -2, 0}, 58793, 246158},
                                       {{2, -1, -1, 0}, 57066, -152138},
                                       {{2, 0, 1, 0}, 53322, -170733},
                                       {{2, -1, 0, 0}, 45758, -204586},
                                       {{0, 1, -1, 0}, -40923, -129620},
                                       {{1, 0, 0, 0}, -34720, 108743},
                                       {{0, 1, 1, 0}, -30383, 104755},
                                       {{2, 0, 0, -2}, 15327, 10321},
                                       {{0, 0, 1, 2}, -12528, 0},
                                       {{0, 0, 1, -2}, 10980, 79661},
                                       {{4, 0, -1, 0}, 10675, -34782},
                                       {{0, 0, 3, 0}, 10034, -23210},
                                       {{4, 0, -2, 0}, 8548, -21636},
                                       {{2, 1, -1, 0}, -7888, 24208},
                                       {{2, 1, 0, 0}, -6766, 30824},
                                       {{1, 0, -1, 0}, -5163, -8379},
                                       {{1, 1, 0, 0}, 4987, -16675},
                                       {{2, -1, 1, 0}, 4036, -12831},
                                       {{2, 0, 2, 0}, 3994, -10445},
                                       {{4, 0, 0, 0}, 3861, -11650},
                                       {{2, 0, -3, 0}, 3665, 14403},
                                       {{0, 1, -2, 0}, -2689, -7003},
                                       {{2, 0, -1, 2}, -2602, 0},
                                       {{2, -1, -2, 0}, 2390, 10056},
                                       {{1, 0, 1, 0}, -2348, 6322},
                                       {{2, -2, 0, 0}, 2236, -9884},
                                       {{0, 1, 2, 0}, -2120, 5751},
                                       {{0, 2, 0, 0}, -2069, 0},
                                       {{2, -2, -1, 0}, 2048, -4950},
                                       {{2, 0, 1, -2}, -1773, 4130},
                                       {{2, 0, 0, 2}, -1595, 0},
                                       {{4, -1, -1, 0}, 1215, -3958},
                                       {{0, 0, 2, 2}, -1110, 0},
                                       {{3, 0, -1, 0}, -892, 3258},
                                       {{2, 1, 1, 0}, -810, 2616},
                                       {{4, -1, -2, 0}, 759, -1897},
                                       {{0, 2, -1, 0}, -713, -2117},
                                       {{2, 2, -1, 0}, -700, 2354},
                                       {{2, 1, -2, 0}, 691, 0},
                                       {{2, -1, 0, -2}, 596, 0},
                                       {{4, 0, 1, 0}, 549, -1423},
                                       {{0, 0, 4, 0}, 537, -1117},
                                       {{4, -1, 0, 0}, 520, -1571},
                                       {{1, 0, -2, 0}, -487, -1739}};
static const term latitude_terms[] = {
    {{0, 0, 0, 1}, 5128122, 0}, {{0, 0, 1, 1}, 280602, 0},  {{0, 0, 1, -1}, 277693, 0},
    {{2, 0, 0, -1}, 173237, 0}, {{2, 0, -1, 1}, 55413, 0},  {{2, 0, -1, -1}, 46271, 0},
    {{2, 0, 0, 1}, 32573, 0},   {{0, 0, 2, 1}, 17198, 0},   {{2, 0, 1, -1}, 9266, 0},
    {{0, 0, 2, -1}, 8822, 0},   {{2, -1, 0, -1}, 8216, 0},  {{2, 0, -2, -1}, 4324, 0},
    {{2, 0, 1, 1}, 4200, 0},    {{2, 1, 0, -1}, -3359, 0},  {{2, -1, -1, 1}, 2463, 0},
    {{2, -1, 0, 1}, 2211, 0},   {{2, -1, -1, -1}, 2065, 0}, {{0, 1, -1, -1}, -1870, 0},
    {{4, 0, -1, -1}, 1828, 0},  {{0, 1, 0, 1}, -1794, 0},   {{0, 0, 0, 3}, -1749, 0},
    {{0, 1, -1, 1}, -1565, 0},  {{1, 0, 0, 1}, -1491, 0},   {{0, 1, 1, 1}, -1475, 0},
    {{0, 1, 1, -1}, -1410, 0},  {{0, 1, 0, -1}, -1344, 0},  {{1, 0, 0, -1}, -1335, 0},
    {{0, 0, 3, 1}, 1107, 0},    {{4, 0, 0, -1}, 1021, 0},   {{4, 0, -1, 1}, 833, 0},
    {{0, 0, 1, -3}, 777, 0},    {{4, 0, -2, 1}, 671, 0},    {{2, 0, 0, -3}, 607, 0},
    {{2, 0, 2, -1}, 596, 0},    {{2, -1, 1, -1}, 491, 0},   {{2, 0, -2, 1}, -451, 0}};

typedef struct sums {
    double degrees, kilometres;
} sums;

static sums add_terms(const term *terms, int32_t count, const double *arguments, double centuries) {
    // The Earth's orbit grows rounder, which weakens the terms that hold the sun's anomaly.
    const double eccentricity = cubic(centuries, 1, -0.002516, -0.0000074, 0);
    sums sum = {0, 0};
    for (const term *next = terms; next < terms + count; next++) {
        double angle = 0;
        for (int32_t i = 0; i < ARGUMENTS; i++)
            angle += next->multiples[i] * arguments[i];
        const double weight = pow(eccentricity, abs(next->multiples[SUN_ANOMALY]));
        sum.degrees += weight * next->sine_microdeg * 1e-6 * hz_sin_deg(angle);
        sum.kilometres += weight * next->cosine_m * 1e-3 * hz_cos_deg(angle);
    }
    return sum;
}

// Chapter 47.
hz_ecliptic_place hz_moon_orbit(double centuries) {
    const double t = centuries;
    const double mean = cubic(t, 218.3164477, 481267.88123421, -0.0015786, 1.0 / 538841);
    const double arguments[ARGUMENTS] = {
        [ELONGATION] = cubic(t, 297.8501921, 445267.1114034, -0.0018819, 1.0 / 545868),
        [SUN_ANOMALY] = cubic(t, 357.5291092, 35999.0502909, -0.0001536, 1.0 / 24490000),
        [MOON_ANOMALY] = cubic(t, 134.9633964, 477198.8675055, 0.0087414, 1.0 / 69699),
        [FROM_NODE] = cubic(t, 93.2720950, 483202.0175233, -0.0036539, -1.0 / 3526000)};
    const sums along = add_terms(longitude_terms, HZ_COUNT(longitude_terms), arguments, t);
    const sums across = add_terms(latitude_terms, HZ_COUNT(latitude_terms), arguments, t);
    const double by_venus = 0.003958 * hz_sin_deg(119.75 + 131.849 * t);
    return (hz_ecliptic_place){
        mean + along.degrees + by_venus + 0.001962 * hz_sin_deg(mean - arguments[FROM_NODE]),
        across.degrees - 0.002235 * hz_sin_deg(mean), 385000.56 + along.kilometres};
}
