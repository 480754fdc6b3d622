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

std::vector<Sounding> take_soundings(const ViewSpace& space, const Geometry& geometry, Size size) {
    const Viewport port = space.viewport(geometry, {});
    const double nearest = std::max(0.0, port.clip.center.z - port.clip.radius);
    if (port.view.pixel_at(nearest) * std::max(size.width, size.height) >= least_ordinary_side) return {};

    const Field field = geometry.field(geometry.packet.data(), space.map_to_program(geometry.space));
    std::vector<Sounding> soundings;
    for (const auto& [across, down] : places) {
        const HostHit hit =
            trace_on_host(field, port, static_cast<int>(across * size.width), static_cast<int>(down * size.height));
        if (std::isfinite(hit.point.z)) soundings.push_back({hit.point, hit.work > Work::in_double});
    }
    std::sort(soundings.begin(), soundings.end(), [](const auto& a, const auto& b) { return a.point.z < b.point.z; });
    return soundings;
}

}  // namespace zeroset
