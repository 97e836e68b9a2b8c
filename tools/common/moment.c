#include "tools/common/moment.h"

#include <ctype.h>
#include <math.h>
#include <time.h>

// ---- Times

static bool skip_any(const char **text, const char *choices) {
    const bool is_there = **text && strchr(choices, **text);
    *text += is_there;
    return is_there;
}

static bool read_digits(const char **text, int32_t count, int *value) {
    *value = 0;
    for (int32_t i = 0; i < count; i++, ++*text) {
        if (!isdigit((unsigned char)**text))
            return false;
        *value = 10 * *value + (**text - '0');
    }
    return true;
}

// Two digits, after a separator that the compact form leaves out.
static bool read_field(const char **text, const char *separator, int *value) {
    (void)skip_any(text, separator);
    return read_digits(text, 2, value);
}

static bool has_field(const char *text) {
    return *text == ':' || isdigit((unsigned char)*text);
}

static double read_fraction(const char **text) {
    double fraction = 0;
    double unit = 1;
    for (int digit; isdigit((unsigned char)**text) && read_digits(text, 1, &digit);) {
        unit /= 10;
        fraction += unit * digit;
    }
    return fraction;
}

static bool read_clock(const char **text, struct tm *fields, double *fraction_s) {
    *fraction_s = 0;
    if (!read_digits(text, 2, &fields->tm_hour) || !read_field(text, ":", &fields->tm_min))
        return false;
    if (!has_field(*text))
        return true;
    if (!read_field(text, ":", &fields->tm_sec))
        return false;
    if (skip_any(text, ".,"))
        *fraction_s = read_fraction(text);
    return true;
}

static bool read_zone(const char *text, int32_t *zone_minutes) {
    int hours = 0;
    int minutes = 0;
    (void)skip_any(&text, " ");
    const int sign = *text == '-' ? -1 : 1;
    const bool ok =
        skip_any(&text, "Zz") || (skip_any(&text, "+-") && read_digits(&text, 2, &hours) &&
                                  (!*text || read_field(&text, ":", &minutes)));
    *zone_minutes = sign * (60 * hours + minutes);
    return ok && !*text && hours < 24 && minutes < 60;
}

bool moment_read_time(moment *when, const char *text, hz_error *error) {
    struct tm fields = {0};
    double fraction_s;
    int32_t zone_minutes = 0;
    const char *next = text;
    if (!(read_digits(&next, 4, &fields.tm_year) && read_field(&next, "-", &fields.tm_mon) &&
          read_field(&next, "-", &fields.tm_mday) && skip_any(&next, "Tt ") &&
          read_clock(&next, &fields, &fraction_s) && (!*next || read_zone(next, &zone_minutes))))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "\"%s\" is not a time like 2025-06-21T18:30+02:00 or 2025-06-21T16:30:00Z",
                       text);
    // A guess would be the zone of this computer, of the map or of Greenwich, and hours wrong.
    if (!*next)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "\"%s\" has no time zone: write %sZ for UTC, or a clock's offset as in "
                       "%s+02:00",
                       text, text, text);
    if (fields.tm_year < HZ_FIRST_YEAR || fields.tm_year > HZ_LAST_YEAR)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "\"%s\" is outside the years %d to %d", text,
                       HZ_FIRST_YEAR, HZ_LAST_YEAR);
    // 24:00 ends a day, and 60 is a leap second.
    const int clock_s = (fields.tm_hour * 60 + fields.tm_min) * 60 + fields.tm_sec;
    if (fields.tm_min > 59 || fields.tm_sec > 60 || clock_s > 24 * 60 * 60)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "\"%s\": there is no such time of day", text);
    struct tm date = {
        .tm_year = fields.tm_year - 1900, .tm_mon = fields.tm_mon - 1, .tm_mday = fields.tm_mday};
    const time_t midnight_s = timegm(&date); // which moves an impossible date to another month
    if (date.tm_mon != fields.tm_mon - 1)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT, "\"%s\": there is no such date", text);
    when->has_time = true;
    when->unix_s = (double)midnight_s + clock_s + fraction_s - 60.0 * zone_minutes;
    when->zone_minutes = zone_minutes;
    return true;
}

void moment_write_time(const moment *when, char text[MOMENT_TEXT_BYTES]) {
    const time_t clock_s = (time_t)llround(when->unix_s + 60.0 * when->zone_minutes);
    struct tm fields = {0};
    (void)gmtime_r(&clock_s, &fields);
    const size_t length = strftime(text, MOMENT_TEXT_BYTES, "%Y-%m-%dT%H:%M:%SZ", &fields);
    if (when->zone_minutes)
        (void)snprintf(text + length - 1, MOMENT_TEXT_BYTES - length, "%c%02d:%02d",
                       when->zone_minutes < 0 ? '-' : '+', abs(when->zone_minutes) / 60,
                       abs(when->zone_minutes) % 60);
}

// ---- Options

static bool parse_time(const cli_option *option, const char *text, void *target) {
    hz_error error;
    if (!moment_read_time(target, text, &error))
        cli_wrong_call("--%s %s", option->name, error.message);
    return true;
}

static bool parse_place(const cli_option *option, const char *text, void *target) {
    (void)option;
    double degrees[2];
    if (!cli_numbers(text, degrees, 2) || fabs(degrees[0]) > 90 || fabs(degrees[1]) > 360)
        return false;
    moment *when = target;
    when->has_place = true;
    when->latitude_deg = degrees[0];
    when->longitude_deg = degrees[1];
    return true;
}

const cli_option moment_options[] = {
    {"time", "ISO8601", parse_time, 0, "in place of --sun; with a zone, as 2025-06-21T18:30+02:00",
     0},
    {"place", "LAT,LON", parse_place, 0, "degrees north (-90 to 90) and east; by default the map's",
     0},
    {0}};

void moment_check(const moment *when, bool has_sun) {
    if (when->has_time && has_sun)
        cli_wrong_call("give --sun or --time, not both");
    if (when->has_place && !when->has_time)
        cli_wrong_call("--place needs --time");
}

// ---- Places

// The first number of an ellipsoid is its radius. The Earth's are all near 6378 km, in metres or
// feet.
static bool is_another_body(const char *crs_wkt) {
    const char *ellipsoid = crs_wkt ? strstr(crs_wkt, "OID[\"") : NULL; // ELLIPSOID or SPHEROID
    const char *number = ellipsoid ? strstr(ellipsoid, "\",") : NULL;
    const double radius = number ? strtod(number + 2, NULL) : 6378e3;
    return fabs(radius - 6378e3) > 50e3 && fabs(radius * 0.3048 - 6378e3) > 50e3;
}

bool moment_heavens(const moment *when, const hz_georeference *map, hz_heavens *heavens,
                    hz_error *error) {
    if (!when->has_place && !map->has_place)
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "this map does not say where it is, so --time needs --place LAT,LON");
    if (!when->has_place && is_another_body(map->crs_wkt))
        return HZ_FAIL(error, HZ_ERROR_ARGUMENT,
                       "this map is not of the Earth: give --sun, or --place for the Earth's sky");
    const hz_place place = {
        .latitude_deg = when->has_place ? when->latitude_deg : map->latitude_deg,
        .longitude_deg = when->has_place ? when->longitude_deg : map->longitude_deg,
        .true_north_deg = map->has_place ? map->true_north_deg : 0};
    return hz_almanac(heavens, when->unix_s, &place, error);
}
