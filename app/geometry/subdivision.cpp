#include "app/geometry/subdivision.hpp"

namespace zeroset::geometry {

void Subdivision::walk(const Box& box, BoxJudge& judge) {
    Patch patch;
    patch.box = box;
    patch.expand(surface_);
    walk(patch, judge);
}

void Subdivision::walk(Patch& patch, BoxJudge& judge) {
    deadline_.check();
    if (!region_.may_meet(patch.box) || !judge.wants(patch)) return;
    if (patch.needs_expanding()) patch.expand(surface_);
    if (judge.settles(patch)) return;
    if (patch.level >= static_cast<int>(halves_.size())) halves_.resize(patch.level + 1);
    std::array<Patch, 2>& halves = halves_[patch.level];
    patch.halve(halves[0], halves[1]);
    for (Patch& half : halves) walk(half, judge);
}

}  // namespace zeroset::geometry
