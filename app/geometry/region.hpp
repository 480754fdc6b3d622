#pragma once

#include <array>

#include "app/scene/model.hpp"

namespace zeroset::geometry {

struct Box {
    Vec3 center{0};
    Vec3 half{1};
};

// The clip region in the subdivision's own coordinates: those of the formulas, shifted and scaled along each axis so
// that the region just fits the cube from -1 to 1.
class Region {
public:
    // It holds no zero of a pole.
    Region(const Scene& scene, const std::vector<Form>& inequalities, std::vector<Form> poles = {});

    // A point u is origin + scale * u in the formulas.
    const std::array<Rational, 3>& origin() const { return origin_; }
    const Vec3& scale() const { return scale_; }
    Vec3 to_scene(const Vec3& point) const;
    const glm::dmat3& to_clip() const { return to_clip_; }

    bool is_degenerate() const;       // The transform flattens space, or a size is beyond double.
    bool has_cubic_symmetry() const;  // Its ball or box survives mirroring and exchanging the axes.
    bool is_trimmed() const { return clip_.cut || !inequalities_.empty(); }
    bool may_meet(const Box& box) const;  // Judged by the ball or box alone.
    bool contains(const Vec3& point) const;

private:
    Rational value_at(const Polynomial& polynomial, const Vec3& point) const;
    bool is_zero_of(const Polynomial& pole, const Vec3& point) const;
    bool satisfies(const Polynomial& inequality, const Vec3& point) const;

    const Clip& clip_;
    const std::vector<Form>& inequalities_;
    std::vector<Form> poles_;
    std::array<Rational, 3> origin_;
    Vec3 scale_{1};
    glm::dmat3 to_clip_{1};  // To offsets from the clip's centre, in clip radii.
};

}  // namespace zeroset::geometry
