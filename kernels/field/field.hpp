#pragma once

#include <cstdint>

#include "kernels/field/program.hpp"
#include "kernels/platform/vector3.hpp"

// A scene's polynomials as the kernels see them, which is all that one exact ray needs. Rays and regions are given in
// view space: x to the right, y down and z along the view's axis, in units of the clip radius, from the camera or from
// a point on that axis just in front of the clip region.
namespace zeroset {

// One square-free part of a surface.
struct Sheet {
    int program;
    int surface;
    bool even;  // f keeps its sign across it: that of `odd_program`, or `sign` if that is -1.
    int odd_program;
    int sign;
    unsigned bounding;    // A bit for each of Field::inequalities whose boundary shares a component with it.
    unsigned exempt = 0;  // A bit for each of them that belongs to another surface, and so does not apply.
};

// What settled a pixel. Up to max_working_degree it is a cell of that degree, and 0 if it met no cell.
enum class Work : std::uint8_t { none, in_brick = 8, in_double, in_double_double, in_wide, unsettled };

struct Field {
    Code code;
    Affine to_program;  // From view space.
    const Sheet* sheets;
    int sheet_count;
    const int* inequalities;  // Programs. Only zeros where none of them is negative count.
    int inequality_count;
    int window_cost;  // Of a window of full degree on every sheet, in steps of Horner's rule.

    ZS_SHARED const Program& program_of(int sheet) const { return code.programs[sheets[sheet].program]; }
};

inline constexpr int max_planes = 32;

template <class T>
struct ClipRegion {
    struct Plane {
        V3<T> normal;  // Of length 1, pointing outwards.
        T offset;
    };
    V3<T> center;
    T radius;
    int plane_count;
    Plane planes[max_planes];
};

}  // namespace zeroset
