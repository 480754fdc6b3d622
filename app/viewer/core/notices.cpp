#include "app/viewer/core/notices.hpp"

#include <algorithm>
#include <cstdio>

#include "app/viewer/core/worker.hpp"

namespace zeroset::viewer {

void Notices::add(Notice::Kind kind, const std::string& text, double seconds, Topic topic) {
    const bool repeated = std::erase_if(list_, [&text](const Notice& notice) { return notice.text == text; }) > 0;
    if (kind != Notice::Kind::news && !repeated) log_line(text);
    if (list_.size() == most) list_.erase(list_.begin());
    list_.push_back({kind, text, clock_seconds() + seconds, topic});
}

void Notices::withdraw(Topic topic) {
    std::erase_if(list_, [topic](const Notice& notice) { return notice.topic == topic; });
}

void Notices::expire() {
    std::erase_if(list_, [now = clock_seconds()](const Notice& notice) { return notice.expires < now; });
}

void log_line(const std::string& text) {
    std::string line = text;
    // Names and titles come from files, and must not be able to steer the terminal.
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
    std::fprintf(stderr, "zeroset: %s\n", line.c_str());
}

}  // namespace zeroset::viewer
