#pragma once

#include "app/render/dyes.hpp"
#include "app/render/strokes.hpp"

namespace zeroset {

class Backend;
struct Job;

// While the viewer waits for new geometry, the scene may already have lost a surface. That gets the default.
const Surface& surface_at(const Scene& scene, int index);

// As the shading works with it: linear for modern shading, unchanged for classic.
V3f working_color(const Color& color, const Lighting& lighting);
V3f body_color(const Material& material, const Lighting& lighting);

std::uint32_t opaque_pixel(const Color& color);

// Whether a pixel may show more than its first hit.
bool has_clear_sheets(const Frame& frame);

// Fills in all of `studio` but its tables and its optics.
void describe_studio(Studio& studio, const Frame& frame, const ViewSpace& space);

// The tables of the lighting pass. They keep their memory from frame to frame.
class StudioTables {
public:
    void upload(Job& job, const Frame& frame, const ViewSpace& space, Backend& backend);

private:
    std::vector<Coat> coats_;
    std::vector<CurvePaint> curves_;
    std::vector<V3f> curve_colors_;
    DyeTables dyes_;
    StrokeBins bins_;
    Packet packet_;
};

}  // namespace zeroset
