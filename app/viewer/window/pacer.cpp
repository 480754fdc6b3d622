#include "app/viewer/window/pacer.hpp"

#include <GLFW/glfw3.h>
#ifdef ZEROSET_HAS_WAYLAND
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3native.h>
#endif

namespace zeroset::viewer {

Pacer::Pacer(GLFWwindow* window) : window_{window} {
#ifdef ZEROSET_HAS_WAYLAND
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) surface_ = glfwGetWaylandWindow(window);
#endif
    glfwSwapInterval(surface_ ? 0 : 1);
}

void Pacer::swap() {
#ifdef ZEROSET_HAS_WAYLAND
    static constexpr wl_callback_listener listener{
        [](void* pacer, wl_callback*, uint32_t) { static_cast<Pacer*>(pacer)->stop_waiting(); }};
    if (surface_ && !request_) {
        request_ = wl_surface_frame(surface_);
        if (request_) wl_callback_add_listener(request_, &listener, this);
    }
#endif
    glfwSwapBuffers(window_);
    constexpr double patience = 0.5;  // Seconds.
    const double deadline = glfwGetTime() + patience;
    for (double left = patience; request_ && left > 0; left = deadline - glfwGetTime()) glfwWaitEventsTimeout(left);
}

bool Pacer::out_of_sight() const { return request_ || glfwGetWindowAttrib(window_, GLFW_ICONIFIED); }

void Pacer::stop_waiting() {
#ifdef ZEROSET_HAS_WAYLAND
    if (request_) wl_callback_destroy(request_);
#endif
    request_ = nullptr;
}

}  // namespace zeroset::viewer
