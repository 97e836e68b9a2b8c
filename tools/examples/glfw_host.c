// Shadowed terrain in a GLFW window, under a sun that circles it.
//     cc glfw_host.c $(pkg-config --cflags --libs hzterrain glfw3 gl) && ./a.out MAP.hzm
#include <stdio.h>

#include <GLFW/glfw3.h>

#include "hz_terrain.h"

#define GL_FRAMEBUFFER_SRGB 0x8DB9 // Windows' gl.h stops at OpenGL 1.1

static bool show(GLFWwindow *window, const char *path, hz_error *error) {
    hz_land *land = hz_land_open(path, NULL, error);
    hz_context *gl = hz_context_create(glfwGetProcAddress, NULL, error);
    hz_terrain *terrain = hz_terrain_create(gl, land, error);
    bool ok = terrain != NULL;

    glEnable(GL_FRAMEBUFFER_SRGB);
    glClearColor(0.3F, 0.45F, 0.8F, 1);
    for (double then_s = 0; ok && !glfwWindowShouldClose(window); glfwPollEvents()) {
        int width;
        int height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

        // Over the north-west corner, looking south-east.
        const double eye_m[3] = {0, hz_land_describe(land)->highest_m + 200, 0};
        const hz_camera camera = hz_camera_look(eye_m, 135, -15, 45, width, height);
        const double now_s = glfwGetTime();
        const hz_light light = hz_light_of_sun(250 + now_s, 12);
        ok = hz_terrain_update(terrain, &light, NULL, (float)(now_s - then_s), error) &&
             hz_terrain_draw(terrain, &camera, error);
        then_s = now_s;
        glfwSwapBuffers(window);
        if (glfwGetKey(window, GLFW_KEY_ESCAPE))
            break;
    }

    hz_terrain_destroy(terrain);
    hz_context_destroy(gl);
    hz_land_destroy(land);
    return ok;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: glfw_host MAP.hzm\n", stderr);
        return 2;
    }
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_SRGB_CAPABLE, GLFW_TRUE);
        window = glfwCreateWindow(960, 540, "Horizon in GLFW", NULL, NULL);
    }
    hz_error error = {HZ_ERROR_GL, "cannot open a window with OpenGL 3.3"};
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    }
    const bool ok = window && show(window, argv[1], &error);
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    glfwTerminate();
    return ok ? 0 : 1;
}
