// The files are those of the kernel's "Control Group v2" and "Memory Resource Controller" guides.
#include "bake/core/linux_memory.h"

#include <ctype.h>

#include "bake/core/os.h"
#include "bake/core/support.h"

typedef struct hierarchy {
    const char *controller; // as /proc/self/cgroup lists it
    const char *mount;
    const char *limits[2];
    const char *anonymous; // the key in memory.stat for what cannot be dropped to make room
} hierarchy;

static const hierarchy hierarchies[] = {
    {"", "/sys/fs/cgroup", {"/memory.max", "/memory.high"}, "anon "},
    {"memory", "/sys/fs/cgroup/memory", {"/memory.limit_in_bytes"}, "total_rss "}};

static FILE *open_in(const char *folder, const char *name) {
    char path[3 * HZ_MAX_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s%s", folder, name);
    return hz_os_open_stream(path, HZ_TO_READ);
}

// The number on the first line that starts with `key`.
static uint64_t read_number(const char *folder, const char *name, const char *key,
                            uint64_t otherwise) {
    FILE *file = open_in(folder, name);
    if (!file)
        return otherwise;
    uint64_t number = otherwise;
    for (char line[128]; fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        const char *digits = line + strlen(key) + strspn(line + strlen(key), " \t");
        number = isdigit((unsigned char)*digits) ? strtoull(digits, NULL, 10) : otherwise;
        break;
    }
    (void)fclose(file);
    return number;
}

// In a container the group's own folder may be the mount itself, which the walk up reaches last.
static uint64_t left_in_groups(const char *root, const hierarchy *kind, const char *group,
                               uint64_t most) {
    char folder[2 * HZ_MAX_PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%s%s%s/", root, kind->mount, group);
    const char *top = folder + strlen(root) + strlen(kind->mount);
    for (char *slash; (slash = strrchr(folder, '/')) && slash >= top;) {
        *slash = '\0';
        for (int32_t i = 0; i < HZ_COUNT(kind->limits) && kind->limits[i]; i++) {
            const uint64_t limit = read_number(folder, kind->limits[i], "", UINT64_MAX);
            if (limit > INT64_MAX / 2) // version 1 spells "none" as a huge number
                continue;
            const uint64_t used = read_number(folder, "/memory.stat", kind->anonymous, 0);
            const uint64_t left = limit > used ? limit - used : 0;
            most = left < most ? left : most;
        }
    }
    return most;
}

uint64_t hz_linux_free_bytes(const char *root, uint64_t most) {
    const uint64_t available_kib = read_number(root, "/proc/meminfo", "MemAvailable:", UINT64_MAX);
    most = available_kib < most / 1024 ? available_kib * 1024 : most;
    FILE *groups = open_in(root, "/proc/self/cgroup");
    if (!groups)
        return most;
    for (char line[HZ_MAX_PATH_BYTES]; fgets(line, sizeof line, groups);) { // ID:CONTROLLERS:PATH
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        for (const hierarchy *kind = hierarchies; kind < hierarchies + HZ_COUNT(hierarchies);
             kind++)
            if (*kind->controller ? strstr(controllers, kind->controller) != NULL : !*controllers)
                most = left_in_groups(root, kind, group, most);
    }
    (void)fclose(groups);
    return most;
}

uint64_t hz_linux_peak_bytes(void) {
    return 1024 * read_number("", "/proc/self/status", "VmHWM:", 0);
}
