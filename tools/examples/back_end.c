// The back end with no terrain: embers circle in linear light, and hz_post makes the picture.
// Keys 1 to 4 choose the tone mapper.
//
//     back_end [FRAMES]     with FRAMES, it stops after so many and prints the middle pixel
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include "hz_render.h"

typedef struct target {
    GLuint texture, framebuffer;
    int width, height;
} target;

static void resize(target *light, int width, int height) {
    light->width = width;
    light->height = height;
    glBindTexture(GL_TEXTURE_2D, light->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, light->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, light->texture, 0);
}

// A scene needs no more than to write linear light, which may be far brighter than 1.
static void draw_embers(const target *light, double time_s) {
    enum { EMBERS = 9 };
    glBindFramebuffer(GL_FRAMEBUFFER, light->framebuffer);
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 0, (float[]){0.02F, 0.03F, 0.06F, 1});
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < EMBERS; i++) {
        // Each is a stop brighter than the last, and the brightest is in the middle.
        const float intensity = ldexpf(0.1F, i);
        const double radius = 0.05 * (EMBERS - 1 - i) * light->height;
        const double angle = 2.4 * i + 0.3 * time_s;
        const int side = light->height / 24 + 1;
        float colour[4] = {intensity, 0.4F * intensity, 0.1F * intensity, 1};
        hz_light_from_srgb(colour, colour);
        glScissor((light->width - side) / 2 + (int)(radius * cos(angle)),
                  (light->height - side) / 2 + (int)(radius * sin(angle)), side, side);
        glClearBufferfv(GL_COLOR, 0, colour);
    }
}

static bool run(GLFWwindow *window, hz_post *post, long frames, hz_error *error) {
    hz_post_settings settings = hz_post_defaults();
    settings.adaptation.darkest_mean = 0.125F; // the eye leaves the background dark
    target light = {0};
    glGenTextures(1, &light.texture);
    glGenFramebuffers(1, &light.framebuffer);
    double last_s = glfwGetTime();
    for (long frame = 1; (!frames || frame <= frames) && !glfwWindowShouldClose(window); frame++) {
        glfwPollEvents();
        for (int mapper = HZ_TONE_ACES; mapper <= HZ_TONE_NONE; mapper++)
            if (glfwGetKey(window, GLFW_KEY_1 + mapper) == GLFW_PRESS)
                settings.tone_mapper = (hz_tone_mapper)mapper;
        int width;
        int height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width != light.width || height != light.height)
            resize(&light, width, height);
        const double now_s = glfwGetTime();
        if (width > 0 && height > 0)
            draw_embers(&light, now_s);

        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, width, height);
        if (!hz_post_apply(post, light.texture, width, height, &settings, (float)(now_s - last_s),
                           error))
            return false;
        last_s = now_s;

        if (frame == frames) {
            unsigned char middle[4] = {0};
            glReadPixels(width / 2, height / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, middle);
            (void)printf("%d %d %d\n", middle[0], middle[1], middle[2]);
        }
        glfwSwapBuffers(window);
    }
    return true;
}

int main(int argc, char **argv) {
    char *end = NULL;
    const long frames = argc > 1 ? strtol(argv[1], &end, 10) : 0;
    if (argc > 2 || (end && (*end || frames < 1))) {
        (void)fputs("usage: back_end [FRAMES]\n", stderr);
        return 2;
    }
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        window = glfwCreateWindow(640, 360, "Horizon's back end", NULL, NULL);
    }
    hz_error error = {HZ_ERROR_GL, "cannot open a window with OpenGL 3.3"};
    hz_context *gl = NULL;
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        gl = hz_context_create(glfwGetProcAddress, NULL, &error);
    }
    hz_post *post = gl ? hz_post_create(gl, &error) : NULL;
    const bool ok = post && run(window, post, frames, &error);
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    hz_post_destroy(post);
    hz_context_destroy(gl);
    glfwTerminate();
    return ok ? 0 : 1;
}
