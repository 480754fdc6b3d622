#include "app/geometry/singular/neighbourhoods.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace zeroset::geometry::singular {
namespace {

glm::ivec3 cell_of(const Vec3& point) { return glm::floor(point * 16.0); }

long key_of(const glm::ivec3& cell) { return (cell.x * 1024L + cell.y) * 1024 + cell.z; }

}  // namespace

Vec3 nearest_on_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
    const Vec3 along = to - from;
    const double share = from == to ? 0 : glm::dot(point - from, along) / glm::dot(along, along);
    return from + std::clamp(share, 0.0, 1.0) * along;
}

double distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
    return glm::distance(point, nearest_on_segment(point, from, to));
}

void Neighbourhoods::add(const Vec3& from, const Vec3& to, double radius, int owner) {
    const double reach = std::max(radius, widest_query);
    const glm::ivec3 low = cell_of(glm::min(from, to) - reach), high = cell_of(glm::max(from, to) + reach);
    for (int x = low.x; x <= high.x; ++x) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int z = low.z; z <= high.z; ++z) cells_[key_of({x, y, z})].push_back({from, to, radius, owner});
        }
    }
}

template <class Test>
bool Neighbourhoods::any_at(const Vec3& point, Test test) const {
    const auto cell = cells_.find(key_of(cell_of(point)));
    return cell != cells_.end() && std::any_of(cell->second.begin(), cell->second.end(), [&](const Entry& entry) {
               return test(entry, distance_to_segment(point, entry.from, entry.to));
           });
}

bool Neighbourhoods::covers(const Vec3& point, double margin) const {
    return any_at(point, [&](const Entry& entry, double gap) { return gap + margin <= entry.radius; });
}

bool Neighbourhoods::covers_well(const Vec3& point) const {
    return any_at(point, [](const Entry& entry, double gap) { return 2 * gap <= entry.radius; });
}

const Neighbourhoods::Entry* Neighbourhoods::nearest(const Vec3& point, double distance) const {
    const Entry* best = nullptr;
    any_at(point, [&](const Entry& entry, double gap) {
        if (gap <= distance) std::tie(best, distance) = std::pair{&entry, gap};
        return false;
    });
    return best;
}

const Neighbourhoods::Entry* Neighbourhoods::crossing(const Vec3& point, double distance, const Entry& other) const {
    constexpr double most_cosine = 0.9;
    const auto heading = [](const Entry& entry) { return glm::normalize(entry.to - entry.from); };
    const Entry* found = nullptr;
    any_at(point, [&](const Entry& entry, double gap) {
        if (gap <= distance && std::abs(glm::dot(heading(entry), heading(other))) < most_cosine) found = &entry;
        return found != nullptr;
    });
    return found;
}

}  // namespace zeroset::geometry::singular
