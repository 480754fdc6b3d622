#include "app/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>

#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

bool is_terminal(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, length] = character_at(text, at);
        const bool is_control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0);
        const bool is_stray_byte = code == 0 && text[at] != '\0';
        if (is_control && !is_stray_byte) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            result += text.substr(at, length);
        }
        at += length;
    }
    return result;
}

void tell(std::string_view message) noexcept {
    try {
        fmt::print(stderr, "zeroset: {}\n", printable(message));
    } catch (const std::exception&) {
        // With standard error gone there is nowhere to say so, and the work should go on.
        return;
    }
}

std::string on_color(std::FILE* stream, const std::string& text, Color color) {
    if (!is_terminal(stream) || std::getenv("NO_COLOR") != nullptr) return text;
    const Color bytes = color * 255.0;
    return fmt::format("\x1b[30;48;2;{:.0f};{:.0f};{:.0f}m{}\x1b[0m", bytes.r, bytes.g, bytes.b, text);
}

ProgressBar::ProgressBar(std::string label) : label_(std::move(label)), on_terminal_(is_terminal(stderr)) {}

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs(erase_line, stderr);
}

Progress ProgressBar::progress(const std::stop_token& stop) {
    return {[this](double fraction) { show(fraction); }, stop};
}

void ProgressBar::show(double fraction) {
    const auto now = Clock::now();
    if (fraction <= 0 || now - last_shown_ < std::chrono::milliseconds(on_terminal_ ? 200 : 3000)) return;
    last_shown_ = now;
    const double seconds_left = std::chrono::duration<double>(now - start_).count() * (1 - fraction) / fraction;
    const std::string state = fmt::format("{:.0f}%, {:.0f} s left", 100 * fraction, std::ceil(seconds_left));
    if (!on_terminal_) return tell(label_ + " " + state);
    constexpr int width = 30;
    const std::string done(static_cast<std::size_t>(fraction * width), '#');
    std::fputs(fmt::format("{}{} [{:<{}}] {}", erase_line, label_, done, width, state).c_str(), stderr);
    drawn_ = true;
}

}  // namespace zeroset
