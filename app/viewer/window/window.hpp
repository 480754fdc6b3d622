#pragma once

#include <memory>
#include <string>

#include "app/viewer/window/input.hpp"
#include "app/viewer/window/screen.hpp"

namespace zeroset::viewer {

// The one window, with its OpenGL context and Dear ImGui. It stays hidden until show().
class Window {
public:
    // In pixels at 96 dots an inch. Throws std::runtime_error if there is no display or no OpenGL 3.3.
    explicit Window(Size size);
    ~Window();

    static void wake();  // Ends wait(), from any thread.

    void show();
    void wait(double seconds);  // For an event; not at all if some are still queued.
    Input begin_frame();
    bool end_frame();  // Returns whether the interface looks different from the last frame's.
    void present(const Texture& picture, Region region, const Color& background);

    void set_title(const std::string& title);
    void suit_fingers();  // From now on the interface grows with the window, whatever the display's scale.
    void set_fullscreen(bool fullscreen);
    bool fullscreen() const;
    void close();
    bool take_request_to_close();  // By close() or by the window manager. Each is reported once.
    bool has_queued_input() const;

    Size framebuffer() const;  // 0 by 0 while minimised or, on Wayland, covered.
    Size windowed_size() const;
    float density() const;  // The framebuffer's pixels to a window unit.
    float scale() const;    // The framebuffer's pixels to one at 96 dots an inch.

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace zeroset::viewer
