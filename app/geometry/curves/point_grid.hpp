#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset::geometry::curves {

// Points, numbered as they are added, for finding those within a fixed reach of a place.
class PointGrid {
public:
    explicit PointGrid(double reach, const std::vector<Vec3>& points = {}) : reach_(reach) {
        for (const Vec3& point : points) add(point);
    }

    void add(const Vec3& point) {
        cells_[key_of(glm::floor(point / (2 * reach_)))].push_back(static_cast<int>(points_.size()));
        points_.push_back(point);
    }

    std::vector<int> near(const Vec3& place) const {
        std::vector<int> found;
        const Vec3 first = glm::floor(place / (2 * reach_) - 0.5);
        for (int corner = 0; corner < 8; ++corner) {
            const auto cell = cells_.find(key_of(first + Vec3(corner & 1, corner >> 1 & 1, corner >> 2)));
            if (cell == cells_.end()) continue;
            for (const int index : cell->second) {
                if (glm::distance(points_[index], place) <= reach_) found.push_back(index);
            }
        }
        return found;
    }

    bool covers(const Vec3& place) const { return !near(place).empty(); }

private:
    // Far cells may share a key, which costs only time.
    static std::int64_t key_of(const Vec3& cell) {
        constexpr std::int64_t side = 1 << 20;
        const auto place = [](double index) { return static_cast<std::int64_t>(index) % side; };
        return (place(cell.x) * side + place(cell.y)) * side + place(cell.z);
    }

    double reach_;
    std::vector<Vec3> points_;
    std::unordered_map<std::int64_t, std::vector<int>> cells_;
};

}  // namespace zeroset::geometry::curves
