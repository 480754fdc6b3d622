#include "app/cli/signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <optional>
#include <system_error>

namespace zeroset {
namespace {

// A handler may not call request_stop(), so it wakes a thread that does.
sem_t signalled;

void wake_watcher(int) { sem_post(&signalled); }

void check(int status) {
    if (status != 0) throw std::system_error(errno, std::generic_category(), "cannot handle signals");
}

// A signal that is ignored, as under nohup, stays so.
int handle_interruptions(void (*handler)(int)) {
    int status = 0;
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        struct sigaction action {};
        status |= sigaction(number, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;
        action.sa_handler = handler;
        action.sa_flags = SA_RESTART;
        status |= sigaction(number, &action, nullptr);
    }
    return status;
}

void watch(const std::stop_token& done, std::stop_source& source) {
    using Clock = std::chrono::steady_clock;
    const std::stop_callback wake(done, [] { wake_watcher(0); });
    std::optional<Clock::time_point> first;
    while (true) {
        if (sem_wait(&signalled) != 0) continue;
        if (done.stop_requested()) return;
        if (!first) first = Clock::now();
        if (Clock::now() - *first > std::chrono::seconds(1)) _exit(1);
        source.request_stop();
    }
}

}  // namespace

void survive_failed_writes() { check(std::signal(SIGXFSZ, SIG_IGN) == SIG_ERR ? -1 : 0); }

Interruption::Interruption() {
    check(sem_init(&signalled, 0, 0));
    watcher_ = std::jthread(watch, std::ref(source_));
    check(handle_interruptions(wake_watcher));
}

Interruption::~Interruption() { handle_interruptions(SIG_DFL); }

}  // namespace zeroset
