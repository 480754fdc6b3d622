#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "app/scene/model.hpp"
#include "tests/exact/line_restriction.hpp"
#include "tests/exact/rays.hpp"

namespace zeroset::exact {

struct Hit {
    double depth = std::numeric_limits<double>::infinity();  // For a miss.
    std::optional<Vec3> normal = {};                         // Nothing for a miss, or where the gradient vanishes.
    bool repeated = false;                                   // A multiple root, so that the normal has either sign.
};

// The right picture of a scene, one ray at a time. Each ray is rounded, by less than a millionth of a pixel, to a line
// with binary fractions for coordinates; from there on, all arithmetic is exact. It reads each formula as it was given,
// and uses neither the model's factors nor any of the renderer's code. Safe to use from many threads.
class Reference {
public:
    Reference(const Scene& scene, const Model& model, Size size);

    // Through a point of the picture, in pixels from its top left corner.
    Hit cast(double x, double y) const;
    // How far a depth may be off: 0.08 of a pixel's width there, however deep the zoom.
    double depth_tolerance(double depth) const;
    Size size() const { return size_; }

private:
    struct TrimmedSurface {
        LineRestriction equation;
        std::vector<LineRestriction> conditions;
        bool allows(const Line& point) const;
    };

    Line chord(const Ray& ray, const Span& span) const;
    std::optional<Vec3> normal_at(const LineRestriction& surface, Line point) const;

    Size size_;
    View view_;
    Clip clip_;
    glm::mat<3, 3, Wide> matrix_;
    WideVector offset_;
    Wide least_distance_;  // Pixels are resolved as if no hit were nearer.
    Wide least_stretch_;   // Of the transform.
    std::vector<TrimmedSurface> surfaces_;
};

}  // namespace zeroset::exact
