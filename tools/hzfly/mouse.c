#include "tools/hzfly/daylight.h"
#include "tools/hzfly/numbers.h"
#include "tools/hzfly/window.h"

static void aim(window *self) {
    const canvas *sheet = self->over.sheet;
    cursor *tip = &self->now.brush;
    int width;
    int height;
    glfwGetWindowSize(self->handle, &width, &height);
    const double across = self->cursor[0] / hz_max(width, 1);
    const double down = self->cursor[1] / hz_max(height, 1);
    self->over.pointer[0] = across * sheet->width;
    self->over.pointer[1] = down * sheet->height;
    tip->aim[0] = 2 * across - 1;
    tip->aim[1] = 1 - 2 * down;
    tip->is_aimed =
        !self->dragging && (tip->is_pressed || !hud_has_pointer(&self->over, &self->now));
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    const double degrees_per_unit = 0.12;
    window *self = glfwGetWindowUserPointer(handle);
    session *now = &self->now;
    const double right_deg = (x - self->cursor[0]) * degrees_per_unit;
    const double up_deg = (self->cursor[1] - y) * degrees_per_unit;
    self->cursor[0] = x;
    self->cursor[1] = y;
    aim(self);
    if (self->over.is_dragging)
        panel_drag(&self->over, now);
    else if (self->dragging == DRAG_SUN)
        day_move_sun(world_scene(now->place), right_deg, up_deg / 2);
    else if (self->dragging == DRAG_LOOK)
        pilot_turn(&world_scene(now->place)->eye, right_deg, up_deg);
}

static void on_crossing(GLFWwindow *handle, int has_entered) {
    window *self = glfwGetWindowUserPointer(handle);
    if (has_entered || self->over.is_dragging)
        return;
    self->over.pointer[0] = -1;
    self->now.brush.is_aimed = false;
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    const double click_s = 0.05; // what a click presses for, however quick it is
    window *self = glfwGetWindowUserPointer(handle);
    session *now = &self->now;
    const bool is_left = button == GLFW_MOUSE_BUTTON_LEFT;
    self->dragging = DRAG_NONE;
    self->over.is_dragging = now->brush.is_pressed = false;
    sculptor_end_stroke(&now->tools);
    aim(self);
    if (action != GLFW_PRESS || !now->place)
        return;
    if (hud_has_pointer(&self->over, now)) {
        if (is_left)
            hud_press(&self->over, now);
        return;
    }
    tour_stop_here(&now->guide, now->place);
    if (is_left && now->brush.kind) {
        now->brush.is_pressed = true;
        session_dab(now, click_s);
    } else {
        self->dragging =
            button == GLFW_MOUSE_BUTTON_RIGHT && !now->brush.kind ? DRAG_SUN : DRAG_LOOK;
    }
}

static void on_wheel(GLFWwindow *handle, double across, double along) {
    (void)across;
    window *self = glfwGetWindowUserPointer(handle);
    session *now = &self->now;
    if (!now->place || now->asking.kind || self->over.shows_keys)
        return;
    if (hud_has_pointer(&self->over, now)) {
        const double steps = trunc(self->wheel_turned + along);
        self->wheel_turned += along - steps;
        panel_scroll(&self->over, now, (int32_t)steps);
    } else if (now->brush.kind) {
        now->brush.size_steps = clamp(now->brush.size_steps + along, -12, 12);
    } else {
        now->flier.pace_steps = clamp(now->flier.pace_steps + along, -16, 19);
        notices_add(&now->said, NOTICE_HINT, "Speed: %.0f%%",
                    100 * pow(1.25, now->flier.pace_steps));
    }
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    window *self = glfwGetWindowUserPointer(handle);
    if (count < 1)
        return;
    const request wanted = request_for(paths[0]);
    if (count > 1)
        notices_add(&self->now.said, NOTICE_NEWS, "Only the first of the %d files opens", count);
    session_open_input(&self->now, &wanted);
}

void mouse_listen(window *self) {
    glfwGetCursorPos(self->handle, &self->cursor[0], &self->cursor[1]);
    glfwSetCursorPosCallback(self->handle, on_cursor);
    glfwSetCursorEnterCallback(self->handle, on_crossing);
    glfwSetMouseButtonCallback(self->handle, on_button);
    glfwSetScrollCallback(self->handle, on_wheel);
    glfwSetDropCallback(self->handle, on_drop);
}
