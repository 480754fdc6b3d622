#include "tests/bench/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

namespace zeroset::bench {

void begin_table(const std::string& heading, const std::string& caption, const Row& columns) {
    fmt::print("\n### {}\n\n{}\n\n", heading, caption);
    print_row(columns);
    Row alignments(columns.size(), "--:");
    alignments.front() = "---";
    print_row(alignments);
}

void print_row(const Row& cells) {
    for (const std::string& cell : cells) fmt::print("| {} ", cell);
    fmt::print("|\n");
    if (std::fflush(stdout) != 0) throw std::runtime_error{"cannot write to standard output"};
}

std::string figure(double value) {
    const int decimals = value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0;
    return fmt::format("{:.{}f}", value, decimals);
}

std::string to_string(Size size) { return fmt::format("{}x{}", size.width, size.height); }

double mebibytes(std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

double median_ms(int calls, const std::function<void()>& work) {
    std::vector<double> times(calls);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

}  // namespace zeroset::bench
