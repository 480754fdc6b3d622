#include "app/render/footing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/render/view_space.hpp"
#include "kernels/cpu/single_ray.hpp"

namespace zeroset {
namespace {

constexpr int probe_pixels = 512;   // Set the rays' tolerance.
constexpr double last_step = 1e-3;  // Clip radii.

// Rays through the surface, in the space of a camera beneath it, whose z is height.
class Probe {
public:
    Probe(const Scene& from_below, const Geometry& geometry)
        : space_(from_below, {probe_pixels, probe_pixels}),
          field_(geometry.field(geometry.packet.data(), space_.map_to_program(geometry.space))),
          port_(space_.viewport(geometry, {})) {}

    // A little under the lowest point that it finds, in the scene.
    std::optional<double> search() {
        constexpr int rising_rays = 96;
        const double radius = port_.clip.radius;
        for (int i = 0; i < rising_rays; ++i) {
            const double turn = i * std::numbers::pi * (3 - std::sqrt(5.0));
            const double away = radius * std::sqrt((i + 0.5) / rising_rays);
            cast({port_.clip.center.x + away * std::cos(turn), port_.clip.center.y + away * std::sin(turn), 0},
                 {0, 0, 1});
        }
        // Those miss upright walls and thin parts.
        for (double z = port_.clip.center.z - 0.9 * radius; z < std::min(lowest_.z, port_.clip.center.z + radius);
             z += radius / 5)
            comb(port_.clip.center, z, radius);
        if (std::isinf(lowest_.z)) return std::nullopt;
        for (double step = 0.125; step > last_step / 2; step /= 2) {
            // A low point lies about this far from one that is a step higher.
            while (comb(lowest_, lowest_.z - step, std::sqrt(2 * step)) || comb(lowest_, lowest_.z - step, 2 * step))
                continue;
        }
        return space_.to_scene(lowest_ - V3d{0, 0, 2 * last_step}).z;
    }

private:
    bool cast(const V3d& origin, const V3d& direction) {
        const V3d hit = origin + direction * trace_on_host(field_, port_, origin, direction);
        if (!(hit.z < lowest_.z)) return false;
        lowest_ = hit;
        return true;
    }

    // Level rays in three directions, up to `reach` to either side of a place. Returns whether one hits.
    bool comb(const V3d& place, double z, double reach) {
        constexpr int teeth = 15;
        for (int i = 0; i < teeth; ++i) {
            const double angle = 0.4 + i % 3 * std::numbers::pi / 3;
            const V3d along{std::cos(angle), std::sin(angle), 0};
            const double aside = reach * ((i + 1) >> 1) * (i % 2 == 0 ? 2.0 : -2.0) / teeth;
            if (cast(V3d{place.x - along.y * aside, place.y + along.x * aside, z} - along * 4, along)) return true;
        }
        return false;
    }

    ViewSpace space_;
    Field field_;
    Viewport port_;
    V3d lowest_{0, 0, INFINITY};
};

}  // namespace

double Footing::floor_height(const Scene& scene, const Geometry& geometry) {
    if (scene.lighting.floor_height || !scene.lighting.floor) return scene.lighting.floor_height.value_or(0);
    const Clip& clip = scene.clip;
    if (Key key{geometry.serial, clip}; key != key_) {
        Scene from_below;
        from_below.clip = clip;
        from_below.transform = scene.transform;
        from_below.camera = {.position = clip.center - Vec3{0, 0, 4 * clip.radius},
                             .target = clip.center,
                             .up = {0, 1, 0},
                             .projection = Camera::Projection::orthographic,
                             .height = 2 * clip.radius};
        height_ = Probe(from_below, geometry).search().value_or(clip.center.z - clip.radius);
        key_ = std::move(key);
    }
    return height_;
}

}  // namespace zeroset
