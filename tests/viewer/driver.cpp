#include "tests/viewer/driver.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace zeroset::test {
namespace {

constexpr std::chrono::seconds patience{120};

std::vector<char*> pointers_to(const Words& words) {
    std::vector<char*> pointers;
    for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::string contents_if_any(const std::string& path) { return access(path.c_str(), R_OK) == 0 ? read_file(path) : ""; }

std::string inherited(const char* name) {
    const char* value = std::getenv(name);
    return std::string{name} + "=" + (value ? value : "");
}

std::uint32_t word_at(const std::string& bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.substr(offset, 4).data(), 4);
    return word;
}

}  // namespace

Process::Process(const Words& command, const Words& environment, const std::string& folder, const std::string& log) {
    const std::vector<char*> arguments = pointers_to(command);
    const std::vector<char*> variables = pointers_to(environment);
    id_ = fork();
    if (id_ < 0) throw std::runtime_error{"cannot start " + command[0]};
    if (id_ > 0) return;
    const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    if (prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && dup2(output, 1) == 1 && dup2(output, 2) == 2 &&
        chdir(folder.c_str()) == 0) {
        execvpe(arguments[0], arguments.data(), variables.data());
    }
    _exit(127);
}

Process::~Process() {
    ask_to_end();
    wait();
}

void Process::ask_to_end() {
    if (running()) kill(id_, SIGTERM);
}

void Process::kill_outright() {
    if (running()) kill(id_, SIGKILL);
    wait();
}

bool Process::running() {
    if (id_ > 0 && waitpid(id_, &status_, WNOHANG) != 0) id_ = 0;
    return id_ > 0;
}

int Process::wait() {
    if (id_ > 0) waitpid(id_, &status_, 0);
    id_ = 0;
    return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
}

double Process::cpu_seconds() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
        throw std::runtime_error{"cannot read a process's CPU time"};
    }
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

Driver::Driver(Desktop desktop)
    : environment_{inherited("PATH"), inherited("LD_LIBRARY_PATH"), "LANG=C.UTF-8", "HOME=" + home_.path(),
                   "ZEROSET_GALLERY=" + home_ / "gallery"} {
    start_xvfb();
    if (desktop == Desktop::wayland) start_weston();
}

Driver::~Driver() = default;

void Driver::start_xvfb() {
    server_.emplace(
        Words{"sh", "-c",
              "exec Xvfb -displayfd 3 -screen 0 900x640x24 -nolisten tcp -noreset -nocursor -fbdir . 3>display"},
        Words{inherited("PATH")}, scratch_.path(), scratch_ / "server");
    wait_for_server(*server_, [this] { return contents_if_any(scratch_ / "display").ends_with('\n'); });
    set_variable("DISPLAY", ":" + std::to_string(std::stoi(read_file(scratch_ / "display"))));
}

// Weston's headless back end has no keyboard or pointer, and GLFW 3.4 crashes without them.
void Driver::start_weston() {
    set_variable("XDG_RUNTIME_DIR", scratch_.path());
    compositor_.emplace(Words{"weston", "--no-config", "--backend=x11", "--renderer=pixman", "--shell=kiosk",
                              "--width=720", "--height=480", "--socket=wayland"},
                        environment_, scratch_.path(), scratch_ / "server");
    wait_for_server(*compositor_, [this] { return access((scratch_ / "wayland").c_str(), F_OK) == 0; });
    xdotool({"search", "--sync", "--onlyvisible", "--class", "weston", "windowfocus"});
    set_variable("WAYLAND_DISPLAY", "wayland");
    set_variable("LIBDECOR_PLUGIN_DIR", home_.path());  // With none there, no frame shifts the window.
}

void Driver::wait_for_server(Process& server, const std::function<bool()>& ready) {
    wait_until("a display", [&] {
        if (!server.running()) throw std::runtime_error{"the display ended: " + read_file(scratch_ / "server")};
        return ready();
    });
}

void Driver::set_variable(const std::string& name, const std::string& value) {
    environment_.push_back(name + "=" + value);
}

void Driver::launch(const Words& arguments) {
    viewer_.reset();
    scratch_.write("report", "");
    Words command{ZEROSET_PROGRAM, "--size", "720x480"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    Words environment = environment_;
    environment.push_back("ZEROSET_VIEWER_REPORT=" + scratch_ / "report");
    viewer_.emplace(command, environment, home_.path(), scratch_ / "errors");
    settle();
    // Without a window manager, keys go to the window under the pointer.
    xdotool({"mousemove", "700", "470"});
}

Process Driver::launch_another() const {
    return {{ZEROSET_PROGRAM, "-e", "z"}, environment_, home_.path(), scratch_ / "another"};
}

int Driver::quit() {
    press("ctrl+q");
    return wait_for_end();
}

int Driver::wait_for_end() {
    wait_until("the viewer to end", [this] { return !viewer_->running(); });
    return viewer_->wait();
}

std::string Driver::errors() const { return contents_if_any(scratch_ / "errors"); }

void Driver::xdotool(const Words& arguments) {
    Words command{"xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    if (Process{command, environment_, "/", scratch_ / "xdotool"}.wait() != 0) {
        throw std::runtime_error{"xdotool failed: " + read_file(scratch_ / "xdotool")};
    }
}

void Driver::press(const std::string& keys) { xdotool({"key", "--delay", "0", keys}); }

void Driver::type(const std::string& text) { xdotool({"type", "--delay", "0", "--", text}); }

Driver::Place Driver::place_of(const std::string& control) {
    Place place;
    wait_until("the control " + control, [&] {
        std::istringstream numbers{value("control " + control)};
        return numbers >> place.left >> place.top >> place.width >> place.height && value("steady") == "true";
    });
    return place;
}

void Driver::point_at(const std::string& control, double across) {
    const Place place = place_of(control);
    xdotool({"mousemove", std::to_string(place.left + static_cast<int>(across * place.width)),
             std::to_string(place.top + place.height / 2)});
}

void Driver::click(const std::string& control, double across) {
    point_at(control, across);
    xdotool({"click", "--delay", "0", "1"});
}

void Driver::drag(const std::string& control, double from, double to, const std::string& button) {
    point_at(control, from);
    xdotool({"mousedown", button});
    point_at(control, to);
    xdotool({"mouseup", button});
}

void Driver::swipe_up(const std::string& control, int pixels) {
    point_at(control);
    xdotool({"mousedown", "1", "mousemove_relative", "--", "0", std::to_string(-pixels), "mouseup", "1"});
}

void Driver::enter(const std::string& control, const std::string& text) {
    click(control);
    press("ctrl+a");
    type(text);
}

void Driver::resize(int width, int height) {
    xdotool({"search", "--class", "zeroset", "windowsize", std::to_string(width), std::to_string(height)});
    wait_for("window", std::to_string(width) + "x" + std::to_string(height));
}

std::string Driver::value(const std::string& key) const {
    const std::string report = "\n" + contents_if_any(scratch_ / "report");
    const std::size_t line = report.find("\n" + key + ": ");
    if (line == std::string::npos) return {};
    const std::size_t start = line + key.size() + 3;
    return report.substr(start, report.find('\n', start) - start);
}

void Driver::wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline || (viewer_ && !viewer_->running() && !condition())) {
            throw std::runtime_error{"waited in vain for " + what + "\n" + contents_if_any(scratch_ / "report") +
                                     errors()};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{15});
    }
}

void Driver::wait_for(const std::string& key, const std::string& expected) {
    wait_until(key + ": " + expected, [&] { return value(key) == expected; });
}

Image Driver::picture() {
    Image image = look_at("picture");
    if (value("control gizmo").empty()) return image;
    const Place whole = place_of("picture");
    const Place gizmo = place_of("gizmo");
    for (int y = gizmo.top - whole.top; y < gizmo.top - whole.top + gizmo.height; ++y) {
        std::fill_n(&image.pixels.at(y * image.width + gizmo.left - whole.left), gizmo.width, image.at(0, 0));
    }
    return image;
}

// Xvfb keeps its screen in a file, in the format of xwd.
Image Driver::look_at(const std::string& control) {
    settle();
    const Place place = place_of(control);
    xdotool({"getmouselocation"});  // Once the server answers, it has drawn what it was sent before.
    const std::string dump = read_file(scratch_ / "Xvfb_screen0");
    const std::size_t pixels = ntohl(word_at(dump, 0)) + 12 * ntohl(word_at(dump, 76));
    const std::size_t stride = ntohl(word_at(dump, 48));
    Image image{place.width, place.height, false, {}};
    for (int y = place.top; y < place.top + place.height; ++y) {
        for (int x = place.left; x < place.left + place.width; ++x) {
            const std::uint32_t bgr = word_at(dump, pixels + y * stride + 4 * x);
            image.pixels.push_back(0xFF000000 | (bgr & 0xFF) << 16 | (bgr & 0xFF00) | (bgr >> 16 & 0xFF));
        }
    }
    return image;
}

}  // namespace zeroset::test
