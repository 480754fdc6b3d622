#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

namespace zeroset {

// A program that is fed through its standard input, started without a shell. It does not outlive this object.
// If it fails, write() and finish() throw std::runtime_error with what it said; if `stop` ends it, Cancelled.
class ChildProcess {
public:
    // Throws std::system_error if the program cannot be started.
    ChildProcess(std::vector<std::string> command, const std::stop_token& stop);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    void write(std::span<const std::byte> bytes);
    void finish();  // Ends its input and waits for it.

private:
    struct Descriptor {
        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor();
        int number = -1;
    };

    bool reap();
    [[noreturn]] void fail() const;

    std::string name_;
    std::stop_token stop_;
    Descriptor input_;
    Descriptor messages_;
    pid_t id_ = 0;
    std::optional<std::stop_callback<std::function<void()>>> killer_;
};

}  // namespace zeroset
