#include "app/viewer/window/input.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <utility>

namespace zeroset::viewer {
namespace {

constexpr bool imgui_follows_layout = IMGUI_VERSION_NUM >= 18700;
constexpr double nowhere = -FLT_MAX;
constexpr float key_repeat_delay = 0.3F;  // Seconds.

int labelled_key(int key, int scancode) {
    if (key >= GLFW_KEY_KP_0) return key;
    const char* name = glfwGetKeyName(key, scancode);
    if (!name || !name[0] || name[1]) return key;
    if (name[0] >= 'a' && name[0] <= 'z') return GLFW_KEY_A + (name[0] - 'a');
    if (name[0] == '+' || name[0] == '-') return name[0] == '+' ? GLFW_KEY_EQUAL : GLFW_KEY_MINUS;
    return key;
}

// On X11, the event of a modifier key carries the modifiers from before it.
int modifiers_after(int key, int action, int modifiers) {
    constexpr std::array<std::array<int, 3>, 4> modifier_keys{{
        {GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT},
        {GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL},
        {GLFW_MOD_ALT, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT},
        {GLFW_MOD_SUPER, GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER},
    }};
    for (const auto& [bit, left, right] : modifier_keys) {
        if (key == left || key == right) return action == GLFW_RELEASE ? modifiers & ~bit : modifiers | bit;
    }
    return modifiers;
}

}  // namespace

InputQueue& InputQueue::of(GLFWwindow* window) { return *static_cast<InputQueue*>(glfwGetWindowUserPointer(window)); }

InputQueue::InputQueue(GLFWwindow* window) : window_{window}, pointer_{.x = nowhere, .y = nowhere} {
    using Kind = Event::Kind;
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    glfwSetWindowUserPointer(window, this);
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        of(w).push({Kind::motion, 0, 0, 0, 0, x, y});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        const bool dragging = of(w).buttons_ != 0 || glfwGetMouseButton(w, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
        if (!entered && !dragging) of(w).push({.kind = Kind::motion, .x = nowhere, .y = nowhere});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        of(w).push({Kind::wheel, 0, 0, 0, 0, x, y});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
        of(w).push({Kind::button, button, 0, action, modifiers});
    });
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        of(w).push({Kind::key, key, scancode, action, modifiers});
    });
    glfwSetCharCallback(window, [](GLFWwindow* w, unsigned c) { of(w).push({Kind::character, static_cast<int>(c)}); });
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        of(w).input_.dropped.assign(paths, paths + count);
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { of(w).input_.exposed = true; });
}

InputQueue::~InputQueue() {
    glfwSetCursorPosCallback(window_, nullptr);
    glfwSetCursorEnterCallback(window_, nullptr);
    glfwSetScrollCallback(window_, nullptr);
    glfwSetMouseButtonCallback(window_, nullptr);
    glfwSetKeyCallback(window_, nullptr);
    glfwSetCharCallback(window_, nullptr);
    glfwSetDropCallback(window_, nullptr);
    glfwSetWindowRefreshCallback(window_, nullptr);
}

bool InputQueue::may_share_frame(const Event& a, const Event& b) {
    const auto types = [](const Event& event) {
        if (event.kind != Event::Kind::key) return event.kind == Event::Kind::character;
        const bool shift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
        return shift || (event.code < GLFW_KEY_ESCAPE && !(event.modifiers & GLFW_MOD_CONTROL));
    };
    const bool continuous = a.kind == Event::Kind::motion || a.kind == Event::Kind::wheel;
    return continuous ? a.kind == b.kind : types(a) && types(b);
}

void InputQueue::push(const Event& event) {
    events_.push_back(event);
    // A press can open a dialog or move the focus, which takes Dear ImGui another frame.
    if (event.action == GLFW_PRESS && !may_share_frame(event, event)) events_.emplace_back();
}

Input InputQueue::deal() {
    while (!events_.empty()) {
        const Event event = events_.front();
        events_.pop_front();
        forward(event);
        if (!events_.empty() && !may_share_frame(event, events_.front())) break;
    }
    restate_what_is_held();
    // While its release waits in the queue, a key only seems held, and a slow frame would make it repeat.
    const bool released = std::ranges::any_of(
        events_, [](const Event& event) { return event.kind == Event::Kind::key && event.action == GLFW_RELEASE; });
    ImGui::GetIO().KeyRepeatDelay = released ? FLT_MAX : key_repeat_delay;
    return std::exchange(input_, {});
}

// The back end reads the pointer, buttons and modifiers as they are now, which may be ahead of the queue.
void InputQueue::restate_what_is_held() const {
    ImGuiIO& io = ImGui::GetIO();
    const ImVec2 place{static_cast<float>(pointer_.x), static_cast<float>(pointer_.y)};
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(place.x, place.y);
    io.AddKeyEvent(ImGuiMod_Shift, modifiers_ & GLFW_MOD_SHIFT);
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers_ & GLFW_MOD_CONTROL);
    io.AddKeyEvent(ImGuiMod_Alt, modifiers_ & GLFW_MOD_ALT);
    io.AddKeyEvent(ImGuiMod_Super, modifiers_ & GLFW_MOD_SUPER);
#else
    io.MousePos = place;
    for (int button = 0; button < ImGuiMouseButton_COUNT; ++button) io.MouseDown[button] = buttons_ >> button & 1;
    io.KeyShift = modifiers_ & GLFW_MOD_SHIFT;
    io.KeyCtrl = modifiers_ & GLFW_MOD_CONTROL;
    io.KeyAlt = modifiers_ & GLFW_MOD_ALT;
    io.KeySuper = modifiers_ & GLFW_MOD_SUPER;
#endif
}

void InputQueue::forward(const Event& event) {
    input_.any = true;
    switch (event.kind) {
        case Event::Kind::motion:
            pointer_ = event;
            break;
        case Event::Kind::wheel:
            ImGui_ImplGlfw_ScrollCallback(window_, event.x, event.y);
            break;
        case Event::Kind::button:
            modifiers_ = event.modifiers;
            buttons_ = event.action == GLFW_PRESS ? buttons_ | 1U << event.code : buttons_ & ~(1U << event.code);
            ImGui_ImplGlfw_MouseButtonCallback(window_, event.code, event.action, event.modifiers);
            break;
        case Event::Kind::key: {
            modifiers_ = modifiers_after(event.code, event.action, event.modifiers);
            if (event.code == GLFW_KEY_UNKNOWN) break;
            const int key = labelled_key(event.code, event.scancode);
            if (event.action != GLFW_RELEASE)
                input_.keys.push_back({key, event.modifiers, event.action == GLFW_REPEAT});
            // To Dear ImGui, Escape means throwing away all that was typed into a field.
            if (key == GLFW_KEY_ESCAPE) break;
            const int meant = key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : imgui_follows_layout ? event.code : key;
            ImGui_ImplGlfw_KeyCallback(window_, meant, event.scancode, event.action, event.modifiers);
            break;
        }
        case Event::Kind::character:
            ImGui_ImplGlfw_CharCallback(window_, event.code);
            break;
        case Event::Kind::pause:
            break;
    }
}

}  // namespace zeroset::viewer
