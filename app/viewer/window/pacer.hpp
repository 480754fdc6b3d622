#pragma once

struct GLFWwindow;
struct wl_callback;
struct wl_surface;

namespace zeroset::viewer {

// Swaps a window's buffers at the display's rate, and never waits for long.
//
// A Wayland compositor asks for each frame, and stops asking while a window is minimised or covered. EGL would wait
// for that request without a limit, so there the pacer does the waiting, and takes silence to mean "out of sight".
class Pacer {
public:
    explicit Pacer(GLFWwindow* window);  // Its context must be current.
    Pacer(const Pacer&) = delete;
    Pacer& operator=(const Pacer&) = delete;
    ~Pacer() { stop_waiting(); }

    void swap();  // May run the window's event callbacks.
    bool out_of_sight() const;
    void stop_waiting();  // For when the compositor wants a frame regardless, as after a change of size.

private:
    GLFWwindow* window_;
    wl_surface* surface_ = nullptr;   // Only on Wayland.
    wl_callback* request_ = nullptr;  // Until the compositor asks for the next frame.
};

}  // namespace zeroset::viewer
