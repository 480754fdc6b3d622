#pragma once

#include <unordered_map>
#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset::geometry::singular {

Vec3 nearest_on_segment(const Vec3& point, const Vec3& from, const Vec3& to);
double distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to);

// Short segments and points, each with a radius around it, in a grid for quick look-up.
class Neighbourhoods {
public:
    static constexpr double widest_query = 1.0 / 64;

    struct Entry {
        Vec3 from;
        Vec3 to;
        double radius;
        int owner;
    };

    void add(const Vec3& from, const Vec3& to, double radius, int owner = 0);
    bool covers(const Vec3& point, double margin = 0) const;  // It is within some entry's own radius, by the margin.
    bool covers_well(const Vec3& point) const;                // Within half of it.
    // For a distance of at most widest_query.
    bool is_near(const Vec3& point, double distance) const { return nearest(point, distance) != nullptr; }
    const Entry* nearest(const Vec3& point, double distance) const;
    const Entry* crossing(const Vec3& point, double distance, const Entry& other) const;  // At a clear angle to that.

private:
    template <class Test>
    bool any_at(const Vec3& point, Test test) const;

    std::unordered_map<long, std::vector<Entry>> cells_;
};

}  // namespace zeroset::geometry::singular
