#include "tools/gpu/egl.h"

#include <dlfcn.h>

#include "bake/core/support.h"

// From EGL 1.5 and EGL_EXT_platform_device.
enum {
    EGL_NONE = 0x3038,
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_OPENGL_API = 0x30A2,
    EGL_CONTEXT_MINOR_VERSION = 0x30FB,
    EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD,
    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 1,
    EGL_PLATFORM_DEVICE_EXT = 0x313F
};

typedef unsigned eglQueryDevicesEXT(int32_t room, void **devices, int32_t *count);
typedef void *eglGetPlatformDisplay(unsigned platform, void *device, const intptr_t *attributes);
typedef unsigned eglInitialize(void *display, int32_t *major, int32_t *minor);
typedef unsigned eglBindAPI(unsigned api);
typedef void *eglCreateContext(void *display, void *config, void *shared,
                               const int32_t *attributes);
typedef unsigned eglMakeCurrent(void *display, void *drawn, void *read, void *context);
typedef unsigned eglDestroyContext(void *display, void *context);

#define EGL(opened, name) ((name *)(opened)->loader(#name))

bool egl_open(egl_context *opened, int32_t major, int32_t minor, hz_error *error) {
    *opened = (egl_context){0};
    void *library = dlopen("libEGL.so.1", RTLD_LAZY);
    void *address = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!address)
        return HZ_FAIL(error, HZ_ERROR_GL, "EGL did not load (%s); install a GPU driver",
                       dlerror());
    memcpy(&opened->loader, &address, sizeof address);

    const int32_t wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                              major,
                              EGL_CONTEXT_MINOR_VERSION,
                              minor,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                              EGL_NONE};
    void *devices[16];
    int32_t count = 0;
    if (EGL(opened, eglQueryDevicesEXT))
        EGL(opened, eglQueryDevicesEXT)(HZ_COUNT(devices), devices, &count);
    for (int32_t i = 0; !opened->context && i < count; i++) {
        opened->display =
            EGL(opened, eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (EGL(opened, eglInitialize)(opened->display, NULL, NULL) &&
            EGL(opened, eglBindAPI)(EGL_OPENGL_API))
            opened->context = EGL(opened, eglCreateContext)(opened->display, NULL, NULL, wanted);
    }
    return opened->context ||
           HZ_FAIL(error, HZ_ERROR_GL,
                   "EGL has no device with OpenGL %d.%d core; install a GPU driver, or Mesa to run "
                   "it on the CPU",
                   major, minor);
}

bool egl_use(const egl_context *opened, hz_error *error) {
    return (EGL(opened, eglBindAPI)(EGL_OPENGL_API) &&
            EGL(opened, eglMakeCurrent)(opened->display, NULL, NULL, opened->context)) ||
           HZ_FAIL(error, HZ_ERROR_GL, "EGL's context does not work without a window");
}

void egl_put_down(const egl_context *opened) {
    EGL(opened, eglMakeCurrent)(opened->display, NULL, NULL, NULL);
}

// The display belongs to the whole process, and stays.
void egl_close(egl_context *opened) {
    if (opened->context) {
        egl_put_down(opened);
        EGL(opened, eglDestroyContext)(opened->display, opened->context);
    }
    *opened = (egl_context){0};
}
