#pragma once

#include <optional>

#include "app/render/renderer.hpp"

// Camera rays and their clipping, by the definitions in docs/scenes.md, with more digits than the scene itself has.
namespace zeroset::exact {

using Wide = long double;
using WideVector = glm::vec<3, Wide>;

struct Ray {
    WideVector origin;
    WideVector direction;  // Of length 1.
};

struct Span {
    Wide near = 0;
    Wide far = 0;
};

class View {
public:
    View(const Camera& camera, Size size);

    // Through a point of the picture, in pixels from its top left corner.
    Ray ray(double x, double y) const;
    Wide pixel_width(Wide distance) const { return perspective ? pitch * distance : pitch; }

    bool perspective;
    WideVector position;
    WideVector forward;
    WideVector across;  // The offset from one column to the next.
    WideVector down;    // And from one row to the next.
    Wide pitch;

private:
    Size size_;
};

// The distances from 0 up at which the ray is inside the clip shape and is not cut away.
std::optional<Span> clip_ray(const Ray& ray, const Clip& clip);

}  // namespace zeroset::exact
