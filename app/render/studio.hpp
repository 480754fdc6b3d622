#pragma once

#include "app/render/strokes.hpp"

namespace zeroset {

class Backend;

// As the shading works with it: linear for modern shading, unchanged for classic.
V3f working_color(const Color& color, const Lighting& lighting);

// Fills in all of `studio` but its tables.
void describe_studio(Studio& studio, const Frame& frame, const ViewSpace& space);

// The tables of the lighting pass. They keep their memory from frame to frame.
class StudioTables {
public:
    void upload(Studio& studio, const PixelRect& area, const Frame& frame, const ViewSpace& space, Backend& backend);

private:
    std::vector<Coat> coats_;
    std::vector<CurvePaint> curves_;
    StrokeBins bins_;
    Packet packet_;
};

}  // namespace zeroset
