#include "app/render/soundings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/cpu/single_ray.hpp"

namespace zeroset {
namespace {

constexpr double least_ordinary_side = 0.5;  // Of the picture, in clip radii, where the clip region begins.

// As parts of the picture's sides. None is at the centre, which people aim at singular points, the slowest to trace.
constexpr std::array<std::array<double, 2>, 7> places{
    {{0.47, 0.54}, {0.14, 0.23}, {0.88, 0.17}, {0.21, 0.86}, {0.81, 0.77}, {0.56, 0.29}, {0.63, 0.61}}};

}  // namespace

std::vector<Sounding> take_soundings(const Scene& scene, const Geometry& geometry, Size size) {
    const ViewSpace space(scene, size);
    const Viewport port = space.viewport(geometry, {});
    const double nearest = std::max(0.0, port.clip.center.z - port.clip.radius);
    if (port.view.pixel_at(nearest) * std::max(size.width, size.height) >= least_ordinary_side) return {};

    const Field field = geometry.field(geometry.packet.data(), space.map_to_program(geometry.space));
    std::vector<Sounding> soundings;
    for (const auto& [across, down] : places) {
        const V3d hit =
            trace_on_host(field, port, static_cast<int>(across * size.width), static_cast<int>(down * size.height));
        if (std::isfinite(hit.z)) soundings.push_back(hit);
    }
    // A narrow cone can pass between those rays, but people zoom in on what they want to see.
    const V3d target = space.from_scene(scene.camera.target);
    const V3d off_center = target - port.clip.center;
    if (dot(off_center, off_center) < port.clip.radius * port.clip.radius) soundings.push_back(target);
    std::sort(soundings.begin(), soundings.end(), [](const auto& a, const auto& b) { return a.z < b.z; });
    return soundings;
}

}  // namespace zeroset
