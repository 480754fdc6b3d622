#include "app/geometry/mesh/cubes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "app/geometry/subdivision.hpp"

namespace zeroset::geometry::mesh {
namespace {

constexpr int least_depth = 5;
constexpr int rim_depth = 6;        // From here on a cube is small beside the curvature of the bounds.
constexpr int first_depth = 7;      // Down to here no cube waits for its turn.
constexpr int flat_depth = 9;       // From here on a disc is flat enough for any rim.
constexpr int bent_rim_depth = 11;  // Down to here the cubes follow an inequality's small features.
constexpr int outside_depth = 12;   // No cube outside the bounds is deeper.
constexpr std::size_t most_cubes = 2'000'000;
// The balls grow only once cubes are this many or this deep, for small balls assume less.
constexpr std::size_t many_undecided = 30'000;
constexpr int swallowing_depth = 15;
// The tangent of the angle by which a cube's gradients may stray from their mean. Plantinga and Vegter's condition for
// an isotopic contour is that no two of them are a right angle apart.
constexpr double most_stray = 1;
// A series that has shrunk to this part of its expansion has about 10 digits left.
constexpr double least_series = 1e-5;

struct Cube {
    Vec3 center;  // In the region's coordinates.
    int depth;
};

struct Block {
    std::vector<Cube> settled;    // Those that the sheet may cross.
    std::vector<Vec3> undecided;  // Their centres, in the order of the walk.
    int depth = block_depth;      // Of the undecided ones.
};

struct Task {
    PatchField& field;
    const Skeleton& skeleton;
    const Level& level;
    const Space& space;
    double tolerance;

    // From the centre of a cube to its farthest corner, in clip radii.
    double reach(int depth) const {
        const glm::dmat3& m = space.to_clip();
        const double diagonal = std::max({glm::length(m[0] + m[1] + m[2]), glm::length(m[0] + m[1] - m[2]),
                                          glm::length(m[0] - m[1] + m[2]), glm::length(m[0] - m[1] - m[2])});
        return std::ldexp(diagonal * space.cube().half.x, -depth);
    }
};

// Takes one block's undecided cubes down to `depth`. Patches are too large to keep, so it first walks down to them.
class CubeJudge : public BoxJudge {
public:
    CubeJudge(const Task& task, int index, Block& block, int depth)
        : task_(task),
          index_(index),
          block_(block),
          resumed_(std::exchange(block.undecided, {})),
          resumed_level_(3 * (std::exchange(block.depth, depth) - block_depth)) {}

    bool wants(const Patch& patch) override {
        if (patch.level <= resumed_level_) {
            const auto holds = [&](const Vec3& point) {
                return glm::all(glm::lessThan(glm::abs(point - patch.box.center), patch.box.half));
            };
            if (next_ == resumed_.size() || !holds(resumed_[next_])) return false;
            if (patch.level == resumed_level_) ++next_;
        }
        return !(std::abs(patch.series[0]) > (1 + 1e-9) * (patch.variation + patch.value_error));
    }

    bool settles(Patch& patch) override {
        keep_digits(patch);
        if (patch.level % 3 != 0 || patch.level < resumed_level_) return false;
        const Cube cube{patch.box.center, block_depth + patch.level / 3};
        const Vec3 center = task_.space.to_clip() * cube.center;
        const double reach = task_.reach(cube.depth);
        if (cube.depth < least_depth) return false;
        if (task_.skeleton.hides(center, reach)) return true;
        const double inside = task_.level.clearance(center);
        const bool at_rim = inside < 1.2 * reach, outside = inside < -1.2 * reach;
        if (at_rim && cube.depth < rim_depth) return false;
        // What lies outside is cut off, unless it is joined to a singular point inside.
        const bool unwanted = outside && !task_.skeleton.is_near_hub(center, reach) &&
                              (cube.depth >= outside_depth || !task_.skeleton.joins_inside(center, reach));
        const auto suits_rim = [&] {
            return (cube.depth >= flat_depth || is_flat(patch)) &&
                   (cube.depth >= bent_rim_depth || bounds_are_flat(center, reach));
        };
        if (unwanted || ((!at_rim || outside || suits_rim()) && is_disc(patch))) {
            block_.settled.push_back(cube);
            return true;
        }
        const bool at_end = cube.depth == block_.depth;
        if (at_end) block_.undecided.push_back(cube.center);
        return at_end;
    }

private:
    void keep_digits(Patch& patch) {
        const Patch& kept = task_.field.patch_at(index_, patch.box.center, patch.level);
        if (kept.level == patch.level) {
            patch = kept;
            return;
        }
        // Expanding is slow, and a small box needs fewer digits to place a vertex as well.
        const double least = least_series * std::min(1.0, 32 * patch.box.half.x);
        if (patch.variation + std::abs(patch.series[0]) < least) patch.expand(task_.field.surface());
        if (patch.unit < kept.unit || kept.unit < patch.unit) task_.field.keep(index_, patch);
    }

    bool is_disc(const Patch& patch) {
        for (int axis = 0; axis < 3; ++axis) differentiate(*patch.support, patch.series, axis, gradient_[axis]);
        const Vec3 mean{gradient_[0][0], gradient_[1][0], gradient_[2][0]};
        const double slope = glm::length(mean);
        if (!(slope > 0)) return false;
        const glm::dmat3 across = plane_normal_to(mean / slope).frame;
        const glm::dmat3 frame{across[0], across[1], mean / slope};
        Vec3 stray{glm::length(patch.slope_error)};
        const int terms = patch.support->size_below(patch.support->degree());
        for (int term = 1; term < terms; ++term) {
            stray += glm::abs(Vec3{gradient_[0][term], gradient_[1][term], gradient_[2][term]} * frame);
        }
        return glm::length(glm::dvec2{stray}) < most_stray * (slope - stray.z);
    }

    // The rim is cut from flat triangles, which must not stay inside where the sheet leaves, or the other way round.
    bool is_flat(const Patch& patch) const {
        const Vec3 linear{patch.series[1], patch.series[2], patch.series[3]};
        const double bend = patch.variation - glm::dot(glm::abs(linear), Vec3{1});
        return bend * patch.box.half.x < 3 * task_.tolerance * glm::length(linear);
    }

    // An inequality may cut out a hole, or keep an island, that no corner of a larger cube would lie in.
    bool bounds_are_flat(const Vec3& center, double reach) const {
        constexpr double least_cosine = 0.9;
        return std::ranges::all_of(task_.level.bounds, [&](const Field& bound) {
            const Reading middle = bound(center);
            if (std::abs(middle.distance) > 1.2 * reach) return true;
            for (int probe = 0; probe < 6; ++probe) {
                const Reading aside = bound(center + glm::dmat3{probe < 3 ? reach : -reach}[probe % 3]);
                if (glm::dot(aside.normal, middle.normal) < least_cosine) return false;
            }
            return true;
        });
    }

    const Task& task_;
    int index_;
    Block& block_;
    std::vector<Vec3> resumed_;
    int resumed_level_;
    std::size_t next_ = 0;
    Triple<Series> gradient_;
};

// The blocks that go on to the next depth. Those with few undecided cubes come first, so that a speck is not starved
// by a pair of sheets that never part.
std::vector<int> affordable(const std::vector<Block>& blocks, int depth) {
    std::vector<int> waiting;
    std::size_t cubes = 0;
    for (int index = 0; index < std::ssize(blocks); ++index) {
        cubes += blocks[index].settled.size() + blocks[index].undecided.size();
        if (blocks[index].depth == depth && !blocks[index].undecided.empty()) waiting.push_back(index);
    }
    std::stable_sort(waiting.begin(), waiting.end(),
                     [&](int a, int b) { return blocks[a].undecided.size() < blocks[b].undecided.size(); });
    std::vector<int> chosen;
    for (const int index : waiting) {
        cubes += 3 * blocks[index].undecided.size();
        if (cubes <= most_cubes) chosen.push_back(index);
    }
    return chosen;
}

}  // namespace

Cubes settle_cubes(PatchField& field, Skeleton& skeleton, const Level& level, const Space& space, double tolerance,
                   Workers& workers, const Progress& progress) {
    // Only the triangles follow the tolerance to any size. The topology does so within limits.
    const Task task{field, skeleton, level, space, std::clamp(tolerance, 3e-4, 2e-3)};
    std::vector<Block> blocks(field.block_count());
    for (int index = 0; index < field.block_count(); ++index) blocks[index].undecided = {field.block(index).box.center};
    std::vector<int> chosen(blocks.size());
    std::iota(chosen.begin(), chosen.end(), 0);
    for (int depth = first_depth; depth <= Lattice::most_depth && !chosen.empty(); ++depth) {
        workers.for_each(chosen.size(), 1, [&](int i) {
            CubeJudge judge{task, chosen[i], blocks[chosen[i]], depth};
            Patch patch = field.block(chosen[i]);
            Subdivision{field.surface(), space.region(), space.deadline()}.walk(patch, judge);
        });
        const double reach = task.reach(depth);
        if (reach < 5 * task.tolerance) {
            std::vector<Vec3> centers;
            for (const int index : chosen) {
                for (const Vec3& inner : blocks[index].undecided) {
                    const Vec3 center = space.to_clip() * inner;
                    if (level.clearance(center) > -reach || skeleton.is_near_hub(center, reach))
                        centers.push_back(center);
                }
            }
            if (centers.size() > many_undecided || depth >= swallowing_depth) {
                skeleton.swallow(centers, reach, centers.size() > 5 * many_undecided || depth >= swallowing_depth + 2);
            }
        }
        chosen = affordable(blocks, depth);
        progress.reach(1 - 2.0 / (depth - first_depth + 3));
    }

    const Box& whole = space.cube();
    Cubes cubes{{space.to_clip() * whole.center, space.to_clip() * whole.half.x}, {}};
    for (Block& block : blocks) {
        workers.check();
        for (const Vec3& center : block.undecided) {
            if (skeleton.hides(space.to_clip() * center, task.reach(block.depth))) continue;
            block.settled.push_back({center, block.depth});
            if (level.clearance(space.to_clip() * center) > -task.reach(block.depth))
                cubes.undecided.push_back(space.to_clip() * center);
        }
        for (const Cube& cube : block.settled) {
            if (skeleton.hides(space.to_clip() * cube.center, task.reach(cube.depth))) continue;
            cubes.lattice.require((cube.center - whole.center) / whole.half, cube.depth);
        }
    }
    return cubes;
}

}  // namespace zeroset::geometry::mesh
