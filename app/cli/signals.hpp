#pragma once

#include <stop_token>
#include <thread>

namespace zeroset {

// Makes a write past the limit on file size an error, which is cleaned up after, instead of the end of the process.
void survive_failed_writes();

// While one lives, Ctrl-C, a hang-up or a request to terminate asks token() to stop, so that unfinished files are
// removed. Another one over a second later ends the process at once. Make only one at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    std::jthread watcher_;
};

}  // namespace zeroset
