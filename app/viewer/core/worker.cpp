#include "app/viewer/core/worker.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "app/base/cancelled.hpp"
#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {

double clock_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

struct Worker::State {
    std::mutex mutex;
    std::condition_variable changed;
    Job job;
    Delivery delivery;  // Empty if the job was cancelled.
    bool ended = false;
    bool quit = false;
    std::stop_source stop;

    bool busy = false;
    double started = 0;
    std::thread thread;

    static Delivery attempt(const Job& work, const std::stop_token& token) {
        try {
            return work(token);
        } catch (const Cancelled&) {
            return {};
        } catch (...) {
            return [error = std::current_exception()] { std::rethrow_exception(error); };
        }
    }

    void serve(const Wake& wake) {
        std::unique_lock lock{mutex};
        while (true) {
            changed.wait(lock, [this] { return quit || job; });
            if (quit) return;
            const Job work = std::exchange(job, {});
            const std::stop_token token = stop.get_token();
            lock.unlock();
            Delivery result = attempt(work, token);
            lock.lock();
            delivery = std::move(result);
            ended = true;
            changed.notify_all();
            if (wake) wake();
        }
    }
};

Worker::Worker(Wake wake, Priority priority) : state_{std::make_unique<State>()} {
    state_->thread = std::thread{[state = state_.get(), rouse = std::move(wake), priority] {
        if (priority == Priority::background) lower_thread_priority();
        state->serve(rouse);
    }};
}

Worker::~Worker() {
    cancel();
    {
        const std::lock_guard lock{state_->mutex};
        state_->quit = true;
    }
    state_->changed.notify_all();
    state_->thread.join();
}

bool Worker::busy() const { return state_->busy; }

double Worker::age() const { return clock_seconds() - state_->started; }

void Worker::start(Job job) {
    if (busy()) throw std::logic_error{"a worker was given two jobs at once"};
    state_->busy = true;
    state_->started = clock_seconds();
    const std::lock_guard lock{state_->mutex};
    state_->stop = {};
    state_->job = std::move(job);
    state_->changed.notify_all();
}

void Worker::cancel() { state_->stop.request_stop(); }

Worker::Outcome Worker::poll(double patience) {
    if (!busy()) return Outcome::none;
    std::unique_lock lock{state_->mutex};
    if (patience > 0) {
        state_->changed.wait_for(lock, std::chrono::duration<double>{patience}, [this] { return state_->ended; });
    }
    if (!std::exchange(state_->ended, false)) return Outcome::none;
    const Delivery delivery = std::exchange(state_->delivery, {});
    lock.unlock();
    state_->busy = false;
    if (!delivery) return Outcome::cancelled;
    delivery();
    return Outcome::delivered;
}

}  // namespace zeroset::viewer
