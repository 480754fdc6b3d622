#pragma once

#include "app/api/camera_control.hpp"
#include "app/api/study.hpp"
#include "app/viewer/core/painter.hpp"

namespace zeroset::viewer {

// Keeps the singular locus in step with the model, in the background. The camera plays no part in it.
class LocusFinder {
public:
    enum class Need { nothing, bare_parts, everything, everywhere };  // Each includes those before it.

    explicit LocusFinder(const Wake& wake) : worker_{wake, Worker::Priority::background} {}
    // `built` holds the model of `scene`.
    void follow(const Study& built, const Scene& scene, Need wanted);

    bool busy() const { return worker_.busy(); }
    bool has_everything() const { return found_ >= Need::everything; }
    bool has_everywhere() const { return found_ == Need::everywhere; }
    // In the clip region, and in all of projective space. Each is empty until it is found.
    const SingularLocus& locus() const { return locus_; }
    const SingularLocus& projective_locus() const { return projective_locus_; }
    int searches() const { return searches_; }

private:
    Study study_;
    Need found_ = Need::nothing;
    Need sought_ = Need::nothing;  // By the running search; nothing once its result is unwanted.
    SingularLocus locus_;
    SingularLocus projective_locus_;
    int searches_ = 0;
    Worker worker_;
};

// Finds the point of the surface under the pointer, in the background.
class HoverProbe {
public:
    explicit HoverProbe(const Wake& wake) : worker_{wake} {}
    void follow(const View& view, std::optional<Pixel> pointer);
    const std::optional<Vec3>& point() const { return point_; }

private:
    View asked_;
    std::optional<Pixel> asked_at_;
    std::optional<Vec3> point_;
    Worker worker_;
};

// Casts a square of `side` by `side` rays, from the middle outwards, until `accept` takes one's hit or miss.
std::optional<Vec3> find_hit(const Scene& scene, const Geometry& geometry, int side,
                             const std::function<bool(const std::optional<Vec3>&)>& accept);

// What a zoom at `pointer` should close in on: a singular point that shows there, or else the surface, or else
// the point as deep as the target.
Vec3 zoom_anchor(const View& view, const SingularLocus& locus, Pixel pointer);

// A camera that shows the shape around `point` and not the other singular points, from a side where it is not hidden.
Camera camera_for_point(const View& view, const SingularLocus& locus, const Vec3& point);

}  // namespace zeroset::viewer
