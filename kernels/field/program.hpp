#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/math/chebyshev_tables.hpp"
#include "kernels/math/numbers.hpp"

// A polynomial as instructions for a machine with an accumulator and a few slots, of which the first three start as
// x, y and z. One program runs in any precision, so its constants are kept in each.
namespace zeroset {

inline constexpr int max_slots = 16;
inline constexpr int max_nodes = 65;  // A polynomial of degree 64 along a line is fixed by this many values.

enum class Op : std::uint8_t {
    multiply,         // a = a slot
    multiply_affine,  // a = a (c[0] slot + c[1])
    square,           // a = a a
    affine_square,    // a = (c[0] a + c[1])^2
    affine,           // a = c[0] a + c[1]
    combine,          // a = c[0] a + c[1] slot
    multiply_add,     // a = a + slot slots[extra]
    horner,           // a = a slot + c[i], for each i below `extra`
    polynomial,       // The same for the later constants, from a = c[0].
};

inline constexpr std::uint8_t no_slot = 255;

struct alignas(8) Instruction {
    Op op;
    std::uint8_t from;  // The accumulator is loaded from this slot first,
    std::uint8_t slot;
    std::uint8_t to;  // and stored in this one afterwards.
    std::uint32_t extra : 8;
    std::uint32_t constants : 24;  // Index of c[0].
};

struct Program {
    int first;  // Instruction.
    int length;
    int first_constant;
    int constants;
    int degree;
    bool is_written;  // As a formula, so that its interval arithmetic is worth a try on bricks.
    bool screens;     // Its interval arithmetic is tight enough to skip empty stretches of a ray.
};

// Rows of offsets along a line, or of radii about them.
enum class Stencil {
    x,
    y,
    z,             // Central differences: the centre, then +-x, +-y, +-z, then the centre again.
    middle_discs,  // The radii 1 and inner_disc for the two centres.
    eighths,
    eighth_radii,
    short_window,
    short_window_radii,  // Eight Chebyshev nodes, then discs about the middle.
    zeros,
    count
};
inline constexpr int stencil_pitch = 16;
inline constexpr double inner_disc = 0x1p-10;
inline constexpr int short_window_nodes = 8;
inline constexpr int short_window_discs = 4;
ZS_SHARED constexpr double disc_radius(int disc) { return 3 << 2 * disc; }  // In half lengths of the window.

struct Code {
    const Program* programs;
    const Instruction* instructions;  // With a spare one at the end, for the interpreter reads ahead.
    const float* floats;
    const double* doubles;
    const DoubleDouble* double_doubles;
    const Wide* wides;
    const double* stencils;

    ChebyshevTables chebyshev;

    ZS_SHARED const double* stencil(Stencil row) const { return stencils + static_cast<int>(row) * stencil_pitch; }
};

// A GPU reserves the deepest stack for every thread that it could run, so the largest slots are kept off it.
inline constexpr int wide_slot_bytes = max_slots * (sizeof(Wide) + sizeof(double));

}  // namespace zeroset
