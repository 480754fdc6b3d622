#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/support/files.hpp"

namespace zeroset::test {

using Words = std::vector<std::string>;

// A program that is ended with its scope. Its standard output and error go to `log`.
class Process {
public:
    Process(const Words& command, const Words& environment, const std::string& folder, const std::string& log);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    bool running();
    void ask_to_end();
    void kill_outright();
    int wait();  // Its exit status, or -1 if a signal ended it.
    double cpu_seconds() const;

private:
    pid_t id_ = 0;
    int status_ = -1;
};

enum class Desktop { x11, wayland };  // Xvfb alone, or with Weston in it, where each window covers the last.

// The real viewer on a virtual display, with a home folder of its own, driven through xdotool. Every step
// waits for a condition; if that does not come about, it throws with the viewer's report and standard error.
class Driver {
public:
    explicit Driver(Desktop desktop = Desktop::x11);
    ~Driver();

    void set_variable(const std::string& name, const std::string& value);  // For later launches.
    void launch(const Words& arguments);  // Returns once the first picture has settled.
    Process launch_another() const;       // A second viewer, which keeps no report.
    int quit();
    int wait_for_end();  // Both give the exit status.
    Process& viewer() { return *viewer_; }
    const TemporaryFolder& home() const { return home_; }
    std::string errors() const;

    void xdotool(const Words& arguments);
    void press(const std::string& keys);
    void type(const std::string& text);
    // Places within a control are fractions of its width.
    void point_at(const std::string& control, double across = 0.5);
    void click(const std::string& control, double across = 0.5);
    void drag(const std::string& control, double from, double to, const std::string& button = "1");
    void swipe_up(const std::string& control, int pixels);
    void enter(const std::string& control, const std::string& text);  // Replaces the text of a field.
    void resize(int width, int height);

    std::string value(const std::string& key) const;  // From the viewer's report; empty if it is not there.
    void wait_until(const std::string& what, const std::function<bool()>& condition);
    void wait_for(const std::string& key, const std::string& expected);
    void settle() { wait_for("settled", "true"); }
    Image picture();  // As the display shows it once it has settled, but without the gizmo.
    Image look_at(const std::string& control);

private:
    struct Place {
        int left = 0;
        int top = 0;
        int width = 0;
        int height = 0;
    };
    Place place_of(const std::string& control);
    void start_xvfb();
    void start_weston();
    void wait_for_server(Process& server, const std::function<bool()>& ready);

    TemporaryFolder scratch_;
    TemporaryFolder home_;
    Words environment_;
    std::optional<Process> server_;
    std::optional<Process> compositor_;
    std::optional<Process> viewer_;
};

}  // namespace zeroset::test
