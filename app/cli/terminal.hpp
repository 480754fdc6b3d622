#pragma once

#include <chrono>
#include <cstdio>
#include <string>
#include <string_view>

#include "app/base/progress.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

// With control characters, other than line ends, spelt out: text from a file must not steer the terminal.
std::string printable(std::string_view text);

// A line for the user, on standard error.
void tell(std::string_view message) noexcept;

// `text` in black on `color`, if `stream` is a terminal that wants colour.
std::string on_color(std::FILE* stream, const std::string& text, Color color);

// On standard error, once the work turns out to be slow: a bar on a terminal, and otherwise a line now and then.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    Progress progress(const std::stop_token& stop = {});

private:
    using Clock = std::chrono::steady_clock;
    void show(double fraction);

    std::string label_;
    bool on_terminal_;
    bool drawn_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_shown_ = start_;
};

}  // namespace zeroset
