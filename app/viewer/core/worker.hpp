#pragma once

#include <functional>
#include <memory>
#include <stop_token>

namespace zeroset::viewer {

// Seconds on a steady clock.
double clock_seconds();

// Rouses the interface thread. Called from any thread.
using Wake = std::function<void()>;

// A thread that does one job at a time for the interface thread. A job touches no shared state: it returns a
// function that delivers its result, and poll() runs that on the interface thread.
class Worker {
public:
    using Delivery = std::function<void()>;
    using Job = std::function<Delivery(const std::stop_token&)>;
    enum class Priority { normal, background };
    enum class Outcome { none, delivered, cancelled };

    explicit Worker(Wake wake, Priority priority = Priority::normal);
    ~Worker();  // Cancels the job and waits for it.

    bool busy() const;   // From start() until poll() has reported the job's end.
    double age() const;  // Seconds since start().
    void start(Job job);
    void cancel();
    // Waits up to `patience` seconds for the job to end. Rethrows what it threw, but for Cancelled.
    Outcome poll(double patience = 0);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace zeroset::viewer
