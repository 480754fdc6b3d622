#pragma once

#include <deque>
#include <string>
#include <vector>

struct GLFWwindow;

namespace zeroset::viewer {

struct KeyPress {
    int key = 0;  // GLFW's code; for letters, as the keyboard's layout labels them.
    int modifiers = 0;
    bool repeat = false;
};

// What the user did in one frame, besides what Dear ImGui has been told.
struct Input {
    std::vector<KeyPress> keys;
    std::vector<std::string> dropped;
    bool any = false;
    bool exposed = false;  // The window's contents were lost.
};

// Holds the window's events and deals them out to frames, so that no keystroke or click within one slow frame is
// lost. Dear ImGui has such a queue from version 1.87, but it would not keep step with the viewer's own shortcuts.
class InputQueue {
public:
    explicit InputQueue(GLFWwindow* window);
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;
    ~InputQueue();

    Input deal();  // Call after the back end's NewFrame and before Dear ImGui's.
    bool empty() const { return events_.empty(); }

private:
    struct Event {
        enum class Kind { motion, wheel, button, key, character, pause };
        Kind kind = Kind::pause;
        int code = 0;
        int scancode = 0;
        int action = 0;
        int modifiers = 0;
        double x = 0;
        double y = 0;
    };
    static InputQueue& of(GLFWwindow* window);
    static bool may_share_frame(const Event& a, const Event& b);
    void push(const Event& event);
    void forward(const Event& event);
    void restate_what_is_held() const;

    GLFWwindow* window_;
    std::deque<Event> events_;
    Input input_;
    // As of the last event that was dealt.
    Event pointer_;
    unsigned buttons_ = 0;
    int modifiers_ = 0;
};

}  // namespace zeroset::viewer
