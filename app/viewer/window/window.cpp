#include "app/viewer/window/window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "app/viewer/window/pacer.hpp"
#include "app/viewer/window/theme.hpp"

namespace zeroset::viewer {
namespace {

constexpr Size least_size{480, 360};
constexpr float touch_layout_side = 600;  // The shorter side of a touch screen, in the layout's units.

[[noreturn]] void throw_glfw_error(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw std::runtime_error{what + " (" + (cause ? cause : "no cause given") +
                             "). \"zeroset render\" makes pictures without a window"};
}

struct Glfw {
    Glfw() {
        if (!glfwInit()) throw_glfw_error("there is no display to open the viewer on");
    }
    ~Glfw() { glfwTerminate(); }
};

GLFWwindow* create_window(Size size) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "zeroset");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "zeroset");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "zeroset");  // The desktop entry of this name gives the icon.
#endif
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        Size room;
        float scale = 1;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        if (room.width > 0 && scale > 0) {
            size = {std::min<int>(size.width, room.width / scale), std::min<int>(size.height, room.height / scale)};
        }
    }
    GLFWwindow* window = glfwCreateWindow(std::max(size.width, least_size.width),
                                          std::max(size.height, least_size.height), "zeroset", nullptr, nullptr);
    if (!window) throw_glfw_error("cannot open a window with OpenGL 3.3");
    glfwSetWindowSizeLimits(window, least_size.width, least_size.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(window);
    if (!gladLoadGL(glfwGetProcAddress)) throw_glfw_error("cannot load OpenGL");
    return window;
}

void start_gui_renderer() {
    if (!ImGui_ImplOpenGL3_Init("#version 330 core")) throw std::runtime_error{"cannot start Dear ImGui's renderer"};
}

struct Gui {
    explicit Gui(GLFWwindow* window) {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.ConfigInputTextCursorBlink = false;  // A blinking cursor would keep the window awake.
#if IMGUI_VERSION_NUM >= 19120
        io.ConfigDebugHighlightIdConflicts = false;  // Two entries of a list may have the same text.
#endif
        if (!ImGui_ImplGlfw_InitForOpenGL(window, false)) throw std::runtime_error{"cannot start Dear ImGui"};
        start_gui_renderer();
    }
    ~Gui() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
};

GLFWmonitor* monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; ++i) {
        Region area;
        glfwGetMonitorWorkarea(monitors[i], &area.left, &area.top, &area.size.width, &area.size.height);
        const bool across = x >= area.left && x < area.left + area.size.width;
        if (across && y >= area.top && y < area.top + area.size.height) return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

std::size_t fingerprint_of(const ImDrawData& data) {
    std::size_t fingerprint = 0;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = data.CmdLists[i]->VtxBuffer;
        const std::string_view bytes{reinterpret_cast<const char*>(vertices.Data),
                                     static_cast<std::size_t>(vertices.size_in_bytes())};
        fingerprint = fingerprint * 31 + std::hash<std::string_view>{}(bytes);
    }
    return fingerprint;
}

}  // namespace

struct Window::State {
    explicit State(Size size) : window{create_window(size)} {}

    Glfw glfw;  // Takes the window with it.
    GLFWwindow* window;
    Pacer pacer{window};
    Gui gui{window};
    InputQueue input{window};
    Screen screen;
    Region windowed;
    std::string title;
    float scale = 0;
    float density = 1;
    std::size_t fingerprint = 0;
    bool for_fingers = false;
    bool out_of_sight = false;  // In this frame.
};

Window::Window(Size size) : state_{std::make_unique<State>(size)} {
    state_->windowed.size = size;
    begin_frame();  // Makes the fonts while the caller's other threads get ready.
    end_frame();
}

Window::~Window() = default;

void Window::wake() { glfwPostEmptyEvent(); }

void Window::show() { glfwShowWindow(state_->window); }

void Window::wait(double seconds) {
    if (seconds > 0 && !has_queued_input()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

Input Window::begin_frame() {
    State& state = *state_;
    Size size;
    float content_scale = 1;
    glfwGetWindowSize(state.window, &size.width, &size.height);
    glfwGetWindowContentScale(state.window, &content_scale, nullptr);
    if (state.for_fingers) {
        const auto side = static_cast<float>(std::min(framebuffer().width, framebuffer().height));
        content_scale = side > 0 ? side / touch_layout_side : state.scale;
    }
    content_scale = std::clamp(content_scale, 0.5F, 8.0F);
    if (size.width > 0 && framebuffer().width > 0) {
        state.density = static_cast<float>(framebuffer().width) / static_cast<float>(size.width);
        if (!fullscreen()) state.windowed.size = size;
    }
    if (std::exchange(state.scale, content_scale) != content_scale || fonts_lack_characters()) {
        // Dropping only its device objects is not enough: version 1.86 would remember the sizes of their buffers.
        ImGui_ImplOpenGL3_Shutdown();
        start_gui_renderer();
        apply_theme(content_scale / state.density, state.density);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    Input input = state.input.deal();
    if (input.exposed) state.pacer.stop_waiting();
    const bool was_out_of_sight = std::exchange(state.out_of_sight, state.pacer.out_of_sight());
    input.exposed |= was_out_of_sight && !state.out_of_sight;
    ImGui::NewFrame();
    return input;
}

bool Window::end_frame() {
    ImGui::Render();
    const std::size_t fingerprint = fingerprint_of(*ImGui::GetDrawData());
    return std::exchange(state_->fingerprint, fingerprint) != fingerprint;
}

void Window::present(const Texture& picture, Region region, const Color& background) {
    if (framebuffer() == Size{}) return;
    state_->screen.draw(picture, region, framebuffer(), background);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    check_gl("drawing the interface");
    state_->pacer.swap();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(state_->title, title) != title) glfwSetWindowTitle(state_->window, title.c_str());
}

void Window::suit_fingers() { state_->for_fingers = true; }

void Window::set_fullscreen(bool wanted) {
    if (wanted == fullscreen()) return;
    Region& place = state_->windowed;
    if (!wanted) {
        glfwSetWindowMonitor(state_->window, nullptr, place.left, place.top, place.size.width, place.size.height, 0);
        return;
    }
    glfwGetWindowPos(state_->window, &place.left, &place.top);
    GLFWmonitor* monitor = monitor_at(place.left + place.size.width / 2, place.top + place.size.height / 2);
    if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr) {
        glfwSetWindowMonitor(state_->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

bool Window::fullscreen() const { return glfwGetWindowMonitor(state_->window) != nullptr; }
void Window::close() { glfwSetWindowShouldClose(state_->window, GLFW_TRUE); }
bool Window::has_queued_input() const { return !state_->input.empty(); }

bool Window::take_request_to_close() {
    const bool requested = glfwWindowShouldClose(state_->window);
    glfwSetWindowShouldClose(state_->window, GLFW_FALSE);
    return requested;
}

Size Window::framebuffer() const {
    Size size;
    glfwGetFramebufferSize(state_->window, &size.width, &size.height);
    return size.width == 0 || size.height == 0 || state_->out_of_sight ? Size{} : size;
}

Size Window::windowed_size() const {
    const auto at_96_dpi = [this](int side) { return static_cast<int>(std::lround(side * density() / scale())); };
    return {at_96_dpi(state_->windowed.size.width), at_96_dpi(state_->windowed.size.height)};
}

float Window::density() const { return state_->density; }
float Window::scale() const { return state_->scale; }

}  // namespace zeroset::viewer
