#pragma once

#include <unordered_map>
#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset::geometry::singular {

double distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to);

// Short segments and points, each with a radius around it, in a grid for quick look-up.
class Neighbourhoods {
public:
    static constexpr double widest_query = 1.0 / 64;

    void add(const Vec3& from, const Vec3& to, double radius, int owner = 0);
    bool covers(const Vec3& point) const;  // It is within some entry's own radius.
    // It is within `distance`, at most widest_query, of an entry of another owner than `except`.
    bool is_near(const Vec3& point, double distance, int except = -1) const;

private:
    struct Entry {
        Vec3 from;
        Vec3 to;
        double radius;
        int owner;
    };

    template <class Test>
    bool any_at(const Vec3& point, Test test) const;

    std::unordered_map<long, std::vector<Entry>> cells_;
};

}  // namespace zeroset::geometry::singular
