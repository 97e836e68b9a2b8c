// Lamplight for a top-down game, with no terrain: a torch follows the pointer past a turning wall.
#include <math.h>
#include <stdio.h>

#include <GLFW/glfw3.h>

#include "hz_render.h"

enum { WIDTH = 640, HEIGHT = 360 };

static bool draw(GLFWwindow *window, hz_glow *glow, hz_post *post, hz_error *error) {
    double x;
    double y;
    glfwGetCursorPos(window, &x, &y);
    const hz_glow_emitter lamps[] = {{{(float)x, (float)(HEIGHT - y)}, 4, .colour = {20, 14, 8}},
                                     {{90, 270}, 6, .colour = {4, 7, 12}},
                                     {{560, 70}, 3, .colour = {10, 20, 9}}};
    const float arm[] = {70 * (float)cos(0.4 * glfwGetTime()),
                         70 * (float)sin(0.4 * glfwGetTime())};
    const hz_glow_blocker walls[] = {
        {{400 - arm[0], 200 - arm[1]}, {400 + arm[0], 200 + arm[1]}, 3, .is_box = true},
        {{150, 210}, {150, 330}, 3, .is_box = true},
        {{200, 100}, {200, 100}, .radius = 12}};
    const hz_glow_scene scene = {WIDTH, HEIGHT, lamps, 3, walls, .blocker_count = 3};

    // A game multiplies its floor by the light. Here the floor is white.
    const hz_post_settings look = hz_post_defaults();
    int width;
    int height;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    return hz_glow_solve(glow, &scene, NULL, error) &&
           hz_post_apply(post, hz_glow_light(glow), WIDTH, HEIGHT, &look, INFINITY, error);
}

int main(void) {
    hz_error error = {HZ_ERROR_GL, "cannot open a window with OpenGL 3.3"};
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        window = glfwCreateWindow(WIDTH, HEIGHT, "Horizon's lamps", NULL, NULL);
    }
    hz_context *gl = NULL;
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
        glfwSwapInterval(1);
        gl = hz_context_create(glfwGetProcAddress, NULL, &error);
    }
    hz_glow *glow = hz_glow_create(gl, &error);
    hz_post *post = glow ? hz_post_create(gl, &error) : NULL;
    bool ok = post != NULL;
    while (ok && !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        ok = draw(window, glow, post, &error);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    hz_post_destroy(post);
    hz_glow_destroy(glow);
    hz_context_destroy(gl);
    glfwTerminate();
    return ok ? 0 : 1;
}
