#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include <bit>
#include <functional>
#include <string_view>

#include "app/base/progress.hpp"
#include "app/formats/mesh/mesh.hpp"

namespace zeroset::mesh_files {

inline glm::u8vec3 bytes_of(const Color& color) { return glm::round(glm::clamp(color, 0.0, 1.0) * 255.0); }

// Gathers the many small records of a mesh into large writes, and reports how many of them are done.
class Output {
public:
    Output(std::function<void(std::string_view)> write, std::size_t records, const Progress& progress)
        : write_(std::move(write)), records_(records), progress_(progress) {}

    template <class Format, class... Values>
    requires(sizeof...(Values) > 0) void text(const Format& format, const Values&... values) {
        fmt::format_to(fmt::appender(buffer_), format, values...);
    }
    void text(std::string_view plain) { buffer_.append(plain); }

    template <class... Values>
    void binary(const Values&... values) {
        static_assert(std::endian::native == std::endian::little, "PLY, GLB and STL are written as they lie in memory");
        (text(std::string_view{reinterpret_cast<const char*>(&values), sizeof values}), ...);
    }

    void end_record() {
        if (++done_ % 16384 != 0) return;
        flush();
        progress_.reach(static_cast<double>(done_) / static_cast<double>(records_));
    }

    void flush() {
        write_({buffer_.data(), buffer_.size()});
        buffer_.clear();
    }

private:
    std::function<void(std::string_view)> write_;
    std::size_t records_;
    const Progress& progress_;
    std::size_t done_ = 0;
    fmt::memory_buffer buffer_;
};

}  // namespace zeroset::mesh_files
