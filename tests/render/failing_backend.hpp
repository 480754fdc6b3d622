#pragma once

#include <algorithm>
#include <memory>

#include "kernels/backend.hpp"

// A stand-in for a GPU that breaks down, for machines with or without one.
namespace zeroset::test {

// Draws with the CPU, as if it were a GPU, until it has cast `good_casts` times.
class FailingBackend final : public Backend {
public:
    enum class Failure {
        sticky,         // Every call fails from then on.
        out_of_memory,  // One allocation fails, and spoils what its buffer held.
    };

    FailingBackend(Failure failure, int good_casts) : failure_(failure), casts_left_(good_casts) {}

    std::string name() const override { return "Failing GPU"; }
    bool is_gpu() const override { return true; }
    int max_block_threads(int degree) const override { return cpu_->max_block_threads(degree); }
    std::size_t max_scratch() const override { return cpu_->max_scratch(); }
    std::size_t memory() const override { return cpu_->memory(); }
    Counters* counters() override { return cpu_->counters(); }
    void upload(void* to, const void* from, std::size_t bytes) override { cpu_->upload(to, from, bytes); }
    void download(void* to, const void* from, std::size_t bytes) override { cpu_->download(to, from, bytes); }

    std::byte* reserve(Buffer buffer, std::size_t bytes) override {
        std::byte* memory = cpu_->reserve(buffer, bytes);
        if (failure_ != Failure::out_of_memory || casts_left_ != 0) return memory;
        --casts_left_;
        std::fill_n(memory, bytes, std::byte{0});
        throw DeviceError("CUDA failed to allocate device memory: out of memory");
    }

    void cast(const Job& job, const RunOptions& options, FrameStats& stats) override {
        if (failure_ == Failure::sticky && casts_left_ == 0)
            throw DeviceError("CUDA failed to draw a frame: an illegal memory access was encountered");
        --casts_left_;
        cpu_->cast(job, options, stats);
    }

    bool light(const Job& job, const RunOptions& options, FrameStats& stats) override {
        return cpu_->light(job, options, stats);
    }

    void find_edges(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) override {
        cpu_->find_edges(job, ink, options, stats);
    }

    void draw_ink(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) override {
        cpu_->draw_ink(job, ink, options, stats);
    }

    void stamp(const Stamping& stamping, const RunOptions& options, FrameStats& stats) override {
        cpu_->stamp(stamping, options, stats);
    }

    void build_world(const WorldBuild& build, const RunOptions& options, FrameStats& stats) override {
        cpu_->build_world(build, options, stats);
    }

private:
    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
    Failure failure_;
    int casts_left_;
};

}  // namespace zeroset::test
