#include "tools/common/gdal/gdal_api.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

gdal_api gdal;
static bool is_loaded;

static pthread_mutex_t failure_lock = PTHREAD_MUTEX_INITIALIZER;
static char failure[512];
static bool has_failed;

static void on_message(CPLErr severity, CPLErrorNum number, const char *message) {
    (void)number;
    (void)pthread_mutex_lock(&failure_lock);
    if (severity >= CE_Failure && !has_failed) {
        (void)snprintf(failure, sizeof failure, "%.*s", (int)strcspn(message, "\n"), message);
        has_failed = true;
    }
    (void)pthread_mutex_unlock(&failure_lock);
}

const char *gdal_take_failure(void) {
    (void)pthread_mutex_lock(&failure_lock);
    const bool had_failed = has_failed;
    has_failed = false;
    (void)pthread_mutex_unlock(&failure_lock);
    return had_failed ? failure : NULL;
}

static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

bool gdal_load(const char *path, hz_error *error) {
    // PNG is for the tiles of a VRT. A build of GDAL may lack any of these.
    static const char *const drivers[] = {
        "GDALRegister_GTiff",    "GDALRegister_VRT", "GDALRegister_SRTMHGT", "GDALRegister_AAIGrid",
        "GDALRegister_BT",       "GDALRegister_PNM", "GDALRegister_netCDF",  "GDALRegister_HFA",
        "GDALRegister_Terragen", "GDALRegister_PNG"};
    if (is_loaded)
        return true;
    void *library = dlopen(HZ_GDAL_LIBRARY, RTLD_LAZY);
    is_loaded = library != NULL;
#define GDAL_FIND(name) is_loaded = is_loaded && find(library, #name, &gdal.name);
    GDAL_FUNCTIONS(GDAL_FIND)
    if (!is_loaded)
        return HZ_FAIL(error, HZ_ERROR_IO, "%s needs GDAL, which did not load: %s", path,
                       dlerror());
    gdal.CPLSetErrorHandler(on_message);
    gdal.GDALSetCacheMax64(GDAL_CACHE_BYTES);
    char open_sources[16];
    (void)snprintf(open_sources, sizeof open_sources, "%d", GDAL_OPEN_SOURCES);
    gdal.CPLSetConfigOption("GDAL_MAX_DATASET_POOL_SIZE", open_sources);
    gdal.CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
    gdal.CPLSetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES");
    gdal.CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    for (int32_t i = 0; i < HZ_COUNT(drivers); i++) {
        void (*register_driver)(void);
        if (find(library, drivers[i], &register_driver))
            register_driver();
    }
    return true;
}

// Its libraries with the database of coordinate systems take about 45 MiB in Debian 12.
uint64_t gdal_resident_bytes(void) {
    return is_loaded ? 56 << 20 : 0;
}

typedef struct offline_work {
    bool (*work)(void *context, hz_error *error);
    void *context;
    hz_error *error;
    bool ok;
} offline_work;

// The filter binds this thread and those that it starts, and so leaves a window its display.
static void *run_without_sockets(void *argument) {
    offline_work *job = argument;
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const struct sock_fprog filter = {HZ_COUNT(rules), rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0)
        job->ok = job->work(job->context, job->error);
    else
        hz_set_error(job->error, HZ_ERROR_IO, "cannot keep GDAL off the network (seccomp: %s)",
                     strerror(errno));
    return NULL;
}

bool gdal_run_offline(bool (*work)(void *context, hz_error *error), void *context,
                      hz_error *error) {
    offline_work job = {work, context, error, false};
    pthread_t thread;
    const int result = pthread_create(&thread, NULL, run_without_sockets, &job);
    if (result != 0)
        return HZ_FAIL(error, HZ_ERROR_MEMORY, "cannot start a thread: %s", strerror(result));
    (void)pthread_join(thread, NULL);
    return job.ok;
}
