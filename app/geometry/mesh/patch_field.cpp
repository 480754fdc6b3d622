#include "app/geometry/mesh/patch_field.hpp"

#include <limits>

namespace zeroset::geometry::mesh {
namespace {

// The constants are taken as they stand, for a vertex has to lie on the polynomial that was given.
WrittenForm exactly(const Polynomial& polynomial) {
    const Form one{Polynomial{Rational{1}}, {}};
    return {{one, {polynomial, {}}, one}, 0.0};
}

// Moves `box` into its half that holds the point, and says which that is.
int enter_half(Box& box, int level, const Vec3& point) {
    const int axis = level % 3;
    const bool upper = point[axis] > box.center[axis];
    box.half[axis] /= 2;
    box.center[axis] += upper ? box.half[axis] : -box.half[axis];
    return upper ? 1 : 0;
}

}  // namespace

PatchField::PatchField(const Polynomial& polynomial, const Space& space, int blocks_a_side, Workers& workers)
    : space_(space),
      surface_(polynomial, exactly(polynomial), space.region(), space.deadline()),
      blocks_a_side_(blocks_a_side),
      blocks_(static_cast<std::size_t>(blocks_a_side) * blocks_a_side * blocks_a_side) {
    workers.for_each(blocks_.size(), 1, [&](int index) {
        const int n = blocks_a_side;
        const Vec3 cell{index % n, index / n % n, index / n / n};
        Patch patch;
        patch.box.half = space.cube().half / static_cast<double>(n);
        patch.box.center = space.cube().center - space.cube().half + (2.0 * cell + 1.0) * patch.box.half;
        patch.expand(surface_);
        blocks_[index] = {{{.patch = 0}}, {patch}};
    });
}

int PatchField::block_at(const Vec3& point) const {
    const int n = blocks_a_side_;
    const Vec3 part = ((point - space_.cube().center) / space_.cube().half + 1.0) / 2.0;
    const glm::ivec3 cell = glm::clamp(part * static_cast<double>(n), 0.0, n - 1.0);
    return cell.x + n * (cell.y + n * cell.z);
}

// Inlining lets the compiler drop the second derivatives.
[[gnu::flatten]] Reading PatchField::operator()(const Vec3& point) const {
    const Vec3 inner = space_.to_region() * point;
    const Patch& patch = patch_at(block_at(inner), inner, std::numeric_limits<int>::max());
    const Vec3 own = (inner - patch.box.center) / patch.box.half;
    static thread_local numeric::BasisValues<double> basis;
    for (int axis = 0; axis < 3; ++axis) numeric::fill_with_chebyshev(basis[axis], own[axis], patch.support->degree());
    const Jet<double> jet = jet_of(patch.support->in_rows(), patch.series, basis);
    return Reading::of(jet.value, to_vec3(jet.gradient) / patch.box.half * space_.to_region());
}

const Patch& PatchField::patch_at(int block, const Vec3& point, int level) const {
    const Block& within = blocks_[block];
    Box box = within.patches.front().box;
    int found = 0;
    for (int node = 0, depth = 0; depth < level; ++depth) {
        node = within.nodes[node].halves[enter_half(box, depth, point)];
        if (node == 0) break;
        if (within.nodes[node].patch >= 0) found = within.nodes[node].patch;
    }
    return within.patches[found];
}

void PatchField::keep(int block, const Patch& patch) {
    Block& within = blocks_[block];
    Box box = within.patches.front().box;
    int node = 0;
    for (int depth = 0; depth < patch.level; ++depth) {
        const int half = enter_half(box, depth, patch.box.center);
        if (within.nodes[node].halves[half] == 0) {
            within.nodes[node].halves[half] = static_cast<int>(within.nodes.size());
            within.nodes.emplace_back();
        }
        node = within.nodes[node].halves[half];
    }
    within.nodes[node].patch = static_cast<int>(within.patches.size());
    within.patches.push_back(patch);
}

void PatchField::sharpen(const Vec3& center, double radius) {
    const Vec3 middle = space_.to_region() * center;
    for (int probe = 0; probe < 27; ++probe) {
        const Vec3 point = middle + radius * Vec3{probe % 3 - 1, probe / 3 % 3 - 1, probe / 9 - 1};
        const int index = block_at(point);
        Patch patch;
        patch.box = block(index).box;
        while (patch.level % 3 != 0 || patch.box.half.x > radius) enter_half(patch.box, patch.level++, point);
        if (patch_at(index, point, patch.level).level == patch.level) continue;
        patch.expand(surface_);
        keep(index, patch);
    }
}

}  // namespace zeroset::geometry::mesh
