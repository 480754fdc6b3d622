#pragma once

#include "app/render/strokes.hpp"

namespace zeroset {

// As the shading works with it: linear for modern shading, unchanged for classic.
V3f working_color(const Color& color, const Lighting& lighting);

// Fills in all of `stage` but its tables.
void describe_stage(Stage& stage, const Frame& frame, const ViewSpace& space);

// The tables of the lighting pass. They keep their memory from frame to frame.
class StageTables {
public:
    void upload(Job& job, const Frame& frame, const ViewSpace& space, Backend& backend);

private:
    std::vector<Coat> coats_;
    std::vector<CurvePaint> curves_;
    StrokeBins bins_;
    Packet packet_;
};

}  // namespace zeroset
