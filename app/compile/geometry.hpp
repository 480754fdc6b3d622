#pragma once

#include <cstdint>

#include "app/compile/compile.hpp"
#include "app/compile/decay.hpp"
#include "app/compile/packet.hpp"
#include "app/compile/prepare.hpp"
#include "app/compile/value_spread.hpp"
#include "kernels/field/field.hpp"
#include "kernels/field/formula.hpp"

namespace zeroset {

// See Field::window_cost.
inline int window_cost(const Program& program) {
    return (program.degree + 1) * (program.constants + 4 * program.length);
}

struct Geometry {
    // dot(gradient, p) + constant >= 0, in the programs' coordinates.
    struct LinearInequality {
        V3d gradient;
        double constant;
    };
    struct CurvePart {
        int curve;  // In the scene.
        int program;
    };
    // What a surface is coloured by.
    struct Coloring {
        int surface;
        std::vector<FormulaStep> steps;
        std::optional<ValueSpread> spread = {};  // Nothing if no point was found where it has a value.
    };

    std::uint64_t serial = 0;  // Tells a renderer whether it has uploaded this one.
    ProgramSpace space;
    std::vector<Program> programs;
    std::vector<Sheet> sheets;
    std::vector<Decay> decays;             // For each sheet. Empty where its degree is too high for cells.
    std::vector<PlainTerm> charted_terms;  // Of the first sheet; see Listing.
    std::vector<CurvePart> curves;
    std::vector<Coloring> colorings;  // Only of surfaces that have sheets.
    std::vector<int> inequalities;    // Programs.
    std::vector<LinearInequality> linear_inequalities;

    // All that the kernels read.
    Packet packet;
    struct {
        Placed<Program> programs;
        Placed<Instruction> instructions;
        Placed<float> floats;
        Placed<double> doubles;
        Placed<DoubleDouble> double_doubles;
        Placed<Wide> wides;
        Placed<double> stencils;

        Placed<double> chebyshev;
        Placed<Sheet> sheets;
        Placed<int> inequalities;
    } places;
    int chebyshev_pitch = 0;

    // As it lies in a copy of the packet.
    Field field(const std::byte* copy, const Affine& to_program) const;
};

// From clip radii about the clip region's centre to the programs' coordinates.
Affine map_from_clip(const Scene& scene, const ProgramSpace& space);

}  // namespace zeroset
