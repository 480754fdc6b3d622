#include "app/render/dashes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace zeroset {
namespace {

constexpr Size survey{120, 100};

// Adds the zeros of a function as hidden edges, where there is no edge yet.
template <class Function>
void add_zeros(std::vector<Cracks>& cracks, Function function) {
    for (int y = 0; y < survey.height; ++y) {
        for (int x = 0; x < survey.width; ++x) {
            for (int axis = 0; axis < 2; ++axis) {
                const double here = function(x, y), there = function(x + 1 - axis, y + axis);
                Crack& crack = cracks[y * survey.width + x].along[axis];
                if ((here < 0) != (there < 0) && !crack.has_edge())
                    crack = {Cover::solid, static_cast<float>(here / (here - there))};
            }
        }
    }
}

double distance(const InkPoint& a, const InkPoint& b) { return std::hypot(a.x - b.x, a.y - b.y); }

TEST(Dashes, CrossingCirclesAreTwoLoopsWithEqualDashes) {
    std::mt19937 random(5);
    std::uniform_real_distribution<double> shake(-3, 3);
    constexpr double radius = 30;
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<Cracks> cracks(survey.width * survey.height);
        for (const double middle : {40, 80}) {
            const double cx = middle + shake(random), cy = 50 + shake(random);
            add_zeros(cracks, [&](int x, int y) { return std::hypot(x - cx, y - cy) - radius; });
        }
        const std::vector<PagePath> paths = trace_hidden_edges(cracks, survey);
        ASSERT_EQ(paths.size(), 2U) << trial;
        for (const PagePath& path : paths) {
            std::vector<PageSegment> segments;
            add_dashes(path, 10, segments);
            std::vector<double> lengths;
            for (std::size_t i = 0; i < segments.size(); ++i) {
                if (i == 0 || distance(segments[i - 1].to, segments[i].from) > 1e-2) lengths.push_back(0);
                lengths.back() += distance(segments[i].from, segments[i].to);
            }
            EXPECT_LT(distance(segments.front().from, segments.back().to), 1e-2);
            lengths.front() += lengths.back();
            lengths.pop_back();
            EXPECT_EQ(std::ssize(lengths), std::lround(2 * std::numbers::pi * radius / 10)) << trial;
            for (const double length : lengths) EXPECT_NEAR(length, lengths.front(), 0.01);
        }
    }
}

TEST(Dashes, ATriangleHasAPathForEachSide) {
    std::vector<Cracks> cracks(survey.width * survey.height);
    add_zeros(cracks, [](int x, int y) {
        return std::max({y - 80.3, 0.9 * (x - 60) - 0.5 * (y - 10.2), -0.9 * (x - 60) - 0.5 * (y - 10.2)});
    });
    const std::vector<PagePath> paths = trace_hidden_edges(cracks, survey);
    ASSERT_EQ(paths.size(), 3U);
    for (const PagePath& path : paths) EXPECT_NEAR(distance(path.front(), path.back()), 78, 5);
}

}  // namespace
}  // namespace zeroset
