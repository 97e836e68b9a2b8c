// The window, and flight by mouse and keyboard.
#include <math.h>

#include "tools/hzfly/hzfly.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct pilot {
    scene *scene;
    double cursor[2];
    double pace; // clearances a second
    bool is_paused;
} pilot;

static double clamp(double value, double lowest, double highest) {
    return fmin(fmax(value, lowest), highest);
}

// By the clock, the sun can only go on or back: a degree is four minutes.
static void move_sun(scene *shown, double clockwise_deg, double up_deg) {
    hz_sun *sun = &shown->sun;
    shown->when.unix_s += 240 * clockwise_deg;
    sun->azimuth_deg = fmod(fmod(sun->azimuth_deg + clockwise_deg, 360) + 360, 360);
    sun->elevation_deg = clamp(sun->elevation_deg + up_deg, -90, 90);
}

static void on_cursor(GLFWwindow *window, double x, double y) {
    const double degrees_per_pixel = 0.12;
    pilot *state = glfwGetWindowUserPointer(window);
    const double right_deg = (x - state->cursor[0]) * degrees_per_pixel;
    const double up_deg = (state->cursor[1] - y) * degrees_per_pixel;
    state->cursor[0] = x;
    state->cursor[1] = y;
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS) {
        move_sun(state->scene, right_deg, up_deg / 2);
    } else if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        state->scene->eye.yaw_deg += right_deg;
        state->scene->eye.pitch_deg = clamp(state->scene->eye.pitch_deg + up_deg, -90, 90);
    }
}

static void on_wheel(GLFWwindow *window, double across, double along) {
    (void)across;
    pilot *state = glfwGetWindowUserPointer(window);
    state->pace = clamp(state->pace * pow(1.25, along), 0.02, 50);
}

static void print_view(const scene *shown) {
    const double *position_m = shown->eye.position_m;
    char time[MOMENT_TEXT_BYTES];
    moment_write_time(&shown->when, time);
    if (shown->when.has_time)
        (void)printf("--time %s --camera ", time);
    else
        (void)printf("--sun %.2f,%.2f --camera ", shown->sun.azimuth_deg, shown->sun.elevation_deg);
    if (shown->eye.is_top)
        (void)puts("top");
    else
        (void)printf("%.2f,%.2f,%.2f,%.2f,%.2f\n", position_m[0], position_m[1], position_m[2],
                     shown->eye.yaw_deg, shown->eye.pitch_deg);
    (void)fflush(stdout);
}

// Through each mode on the right, and back to a whole picture.
static void next_split(scene *shown) {
    const int32_t next = shown->is_split ? (int32_t)shown->right_shadows + 1 : 0;
    shown->is_split = next <= HZ_SHADOWS_TRACED;
    shown->right_shadows = shown->is_split ? (hz_shadow_mode)next : HZ_SHADOWS_OFF;
}

static void show_modes(GLFWwindow *window, const scene *shown) {
    static const char *const names[] = {"no", "horizon", "cascaded", "traced"};
    static const char *const solvers[] = {"", ", brute-force lamps", ", converged lamps"};
    char title[128];
    (void)snprintf(title, sizeof title, "Horizon: %s%s%s shadows%s%s",
                   names[shown->terrain.shadows], shown->is_split ? " | " : "",
                   shown->is_split ? names[shown->right_shadows] : "",
                   shown->terrain.refines ? "" : ", not refined", solvers[shown->lamps.solver]);
    glfwSetWindowTitle(window, title);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    pilot *state = glfwGetWindowUserPointer(window);
    scene *shown = state->scene;
    if (action != GLFW_PRESS)
        return;
    if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    else if (key == GLFW_KEY_H)
        shown->terrain.shadows =
            (hz_shadow_mode)((shown->terrain.shadows + 1) % (HZ_SHADOWS_TRACED + 1));
    else if (key == GLFW_KEY_J)
        next_split(shown);
    else if (key == GLFW_KEY_R)
        shown->terrain.refines = !shown->terrain.refines;
    else if (key == GLFW_KEY_T)
        shown->post.tone_mapper =
            (hz_tone_mapper)((shown->post.tone_mapper + 1) % (HZ_TONE_NONE + 1));
    else if (key == GLFW_KEY_V)
        shown->terrain.view = (hz_view)((shown->terrain.view + 1) % (HZ_VIEW_LAMPS + 1));
    else if (key == GLFW_KEY_L)
        shown->lamps.solver = (hz_glow_solver)((shown->lamps.solver + 1) % (HZ_GLOW_CONVERGED + 1));
    else if (key == GLFW_KEY_SPACE)
        state->is_paused = !state->is_paused;
    else if (key == GLFW_KEY_P)
        print_view(shown);
    show_modes(window, shown);
}

static double axis(GLFWwindow *window, int positive_key, int negative_key) {
    return (glfwGetKey(window, positive_key) == GLFW_PRESS) -
           (glfwGetKey(window, negative_key) == GLFW_PRESS);
}

// Speed follows the height over the ground, so the same keys suit a valley floor and an overview.
static void steer(GLFWwindow *window, const pilot *state, const viewer *view, double elapsed_s) {
    const double sun_deg_per_s = 20;
    const double eye_height_m = 1.8;
    eye *pose = &state->scene->eye;
    move_sun(state->scene, sun_deg_per_s * elapsed_s * axis(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT),
             sun_deg_per_s / 2 * elapsed_s * axis(window, GLFW_KEY_UP, GLFW_KEY_DOWN));

    const double forward = axis(window, GLFW_KEY_W, GLFW_KEY_S);
    const double right = axis(window, GLFW_KEY_D, GLFW_KEY_A);
    const double up = axis(window, GLFW_KEY_E, GLFW_KEY_Q);
    if (forward == 0 && right == 0 && up == 0)
        return;
    const double boost = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ? 5 : 1;
    const double step_m =
        (eye_clearance_m(pose, view->land) + hz_land_describe(view->land)->grid.cell.east_m) *
        state->pace * boost * elapsed_s;
    const double yaw = pose->yaw_deg * HZ_RAD_PER_DEG;
    const double pitch = pose->pitch_deg * HZ_RAD_PER_DEG;
    double *position_m = pose->position_m;
    const double farthest_m = 1e9;
    position_m[0] =
        clamp(position_m[0] + step_m * (forward * cos(pitch) * sin(yaw) + right * cos(yaw)),
              -farthest_m, farthest_m);
    position_m[2] =
        clamp(position_m[2] + step_m * (right * sin(yaw) - forward * cos(pitch) * cos(yaw)),
              -farthest_m, farthest_m);
    position_m[1] =
        clamp(position_m[1] + step_m * (forward * sin(pitch) + up), -farthest_m, farthest_m);
    position_m[1] = fmax(position_m[1],
                         hz_land_height_m(view->land, position_m[0], position_m[2]) + eye_height_m);
}

static void reload_style(flight *plan, viewer *view, double now_s) {
    hz_style *style = NULL;
    hz_error mistake;
    if (!style_file_was_saved(&plan->style_file, now_s, &style, &mistake))
        return;
    if (style && viewer_set_style(view, style, &mistake))
        cli_note("%s is loaded", plan->style);
    else
        cli_note("%s", mistake.message);
    hz_style_destroy(style);
}

static bool run(GLFWwindow *window, flight *plan, viewer *view, hz_error *error) {
    pilot state = {.scene = &plan->scene, .pace = 0.7};
    glfwGetCursorPos(window, &state.cursor[0], &state.cursor[1]);
    glfwSetWindowUserPointer(window, &state);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_wheel);
    glfwSetKeyCallback(window, on_key);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE); // a tap within a slow frame still counts
    glfwSwapInterval(1);
    glfwShowWindow(window);
    for (double last_s = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        const double now_s = glfwGetTime();
        const double elapsed_s = fmin(now_s - last_s, 0.25);
        last_s = now_s;
        steer(window, &state, view, elapsed_s);
        plan->scene.when.unix_s += state.is_paused ? 0 : plan->time_rate * elapsed_s;
        reload_style(plan, view, now_s);
        int width;
        int height;
        glfwGetFramebufferSize(window, &width, &height);
        if (!width || !height || glfwGetWindowAttrib(window, GLFW_ICONIFIED)) {
            glfwWaitEvents();
            continue;
        }
        if (!viewer_draw(view, &plan->scene, 0, width, height, (float)elapsed_s, error))
            return false;
        glfwSwapBuffers(window);
    }
    return true;
}

static GLFWwindow *open_window(const flight *plan, hz_error *error) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        window = glfwCreateWindow(plan->window[0], plan->window[1], "Horizon", NULL, NULL);
    }
    const char *reason = NULL;
    glfwGetError(&reason);
    if (window)
        glfwMakeContextCurrent(window);
    else
        hz_set_error(error, HZ_ERROR_GL, "cannot open a window (%s); --shot OUT.png needs none",
                     reason ? reason : "no reason given");
    return window;
}

bool fly_in_window(flight *plan, const hz_map *map, hz_error *error) {
    GLFWwindow *window = open_window(plan, error);
    hz_context *gl = window ? hz_context_create(glfwGetProcAddress, NULL, error) : NULL;
    viewer view = {0};
    const bool ok =
        gl && flight_begin(plan, &view, gl, map, error) && run(window, plan, &view, error);
    viewer_close(&view);
    hz_context_destroy(gl);
    glfwTerminate();
    return ok;
}
