#pragma once

#include <cstdint>

#include "kernels/cells/grid.hpp"
#include "kernels/light/stage.hpp"
#include "kernels/program.hpp"
#include "kernels/vector3.hpp"

// What the host tells the kernels. All geometry is in view space: x to the right, y down, z along the view's axis,
// in units of the clip radius, from the camera or from a point on that axis just in front of the clip region.
namespace zeroset {

struct PixelRect {
    int x, y, width, height;
};

// The ray of pixel (i, j) is at (i + shift_x, j + shift_y) times pixel_at(z), for z from `near` on.
template <class T>
struct View {
    T shift_x, shift_y;
    T pixel, spread;
    T near;

    template <class Lanes>
    ZS_SHARED Lanes pixel_at(const Lanes& z) const {
        return z * spread + pixel;
    }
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

// One square-free part of a surface.
struct Sheet {
    int program;
    int surface;
    bool even;  // f keeps its sign across it: that of `odd_program`, or `sign` if that is -1.
    int odd_program;
    int sign;
    unsigned bounding;  // A bit for each of Stage::inequalities whose boundary shares a component with it.
};

// What settled a pixel. Up to max_working_degree it is a cell of that degree, and 0 if it met no cell.
enum class Work : std::uint8_t { none, in_brick = 8, in_double, in_double_double, in_wide, unsettled };

struct alignas(8) Hit {
    double z;    // Infinite for a miss.
    V3f normal;  // The unit gradient of the sheet's polynomial.
    std::uint8_t sheet;
    std::int8_t sign;  // Of that polynomial, in front of the hit.
    Work work;
};

// A pixel that its cells could not settle. They did prove it empty up to `slab`.
struct Doubt {
    std::uint32_t pixel : 26;  // Counted along the area's rows.
    std::uint32_t slab : 6;
};
inline constexpr long max_area_pixels = 1 << 26;

// A pixel whose second look is right unless there is a zero at a depth between these two.
struct OpenDoubt {
    std::uint32_t pixel;
    double from, to;
};

// More doubts than this mean that the bricks themselves are at their limit, and are not worth a second look.
inline constexpr int most_second_looks = 1 << 18;

struct Counters {
    int bricks;  // In CellGrid::live_bricks.
    int cells;
    int doubts;
    int open_doubts;  // After the second look.
    int unsettled;
    int tile_turns;       // Taken, of the work that a GPU hands out block by block.
    int ray_turns;        // Likewise, warp by warp.
    int finished_blocks;  // Of the kernel that reports.
};

struct Job {
    PixelRect area;
    View<double> view;
    View<float> float_view;
    ClipRegion<double> clip;
    ClipRegion<float> float_clip;  // Larger by clip_margin.
    Affine to_program;
    Code code;
    const Sheet* sheets;
    int sheet_count;
    int window_cost;  // Of a window of full degree on every sheet, in steps of Horner's rule.
    int sheet;        // The one that is cast now. Those before it are in `hits`.
    Program program;  // That sheet's.
    CellGrid grid;

    int block_width, block_height;
    Stage stage;

    // Pixel (i, j) is at index i + (j - first_row) pitch of each buffer.
    int first_row, pitch;
    std::uint32_t* pixels;
    bool shade_at_once;  // Otherwise the lighting pass fills `pixels` from `hits`.
    Hit* hits;           // May be null if shade_at_once.
    Doubt* doubts;
    OpenDoubt* open_doubts;
    Counters* counters;

    // At doubtful pixels, through their bricks. Only the formula can tell which of several sheets is first.
    ZS_SHARED bool can_look_again() const { return grid.built && sheet == 0; }
    // These two are for where the counters are, once the tiles are cast.
    ZS_SHARED bool looks_again() const { return can_look_again() && counters->doubts <= most_second_looks; }
    ZS_SHARED int doubts_to_trace() const { return looks_again() ? counters->open_doubts : counters->doubts; }
    ZS_SHARED int index_of(int x, int y) const { return x + (y - first_row) * pitch; }
};

// Covers the rounding of a point's distance from the clip boundary in float.
inline constexpr float clip_margin = 4e-6F;

}  // namespace zeroset
