#pragma once

#include <cstdint>

#include "kernels/platform/portable.hpp"

// Ink is found in the picture. A *crack* joins the samples of two neighbouring pixels, and holds the place where the
// nearest edge passes between them. The places around each square of four samples are joined with a round pen.
namespace zeroset {

// What lies in front of a hit or an edge.
enum class Cover : std::uint8_t { nothing, glass, solid, unseen };

// The samples that an edge's place depends on lie up to this far from it.
inline constexpr int edge_reach = 5;

class Crack {
public:
    Crack() = default;
    // `part` runs from 0 to 1, to the right or downwards.
    ZS_SHARED Crack(Cover cover, float part)
        : bits_(static_cast<std::uint8_t>(static_cast<int>(cover) << 6 | static_cast<int>(part * steps + 1.5F))) {}

    ZS_SHARED bool has_edge() const { return bits_ != 0; }
    ZS_SHARED Cover cover() const { return static_cast<Cover>(bits_ >> 6); }
    ZS_SHARED float part() const { return static_cast<float>((bits_ & 63) - 1) * (1 / steps); }

private:
    static constexpr float steps = 62;
    std::uint8_t bits_ = 0;
};

// Those from a pixel to the next in its row, and in its column.
struct alignas(2) Cracks {
    Crack along[2];
};

// Pixel (i, j) has its centre at (i, j).
struct InkPoint {
    float x, y;

    ZS_SHARED friend InkPoint operator+(const InkPoint& a, const InkPoint& b) { return {a.x + b.x, a.y + b.y}; }
    ZS_SHARED friend InkPoint operator-(const InkPoint& a, const InkPoint& b) { return {a.x - b.x, a.y - b.y}; }
    ZS_SHARED friend InkPoint operator*(const InkPoint& a, float k) { return {a.x * k, a.y * k}; }
    ZS_SHARED friend float dot(const InkPoint& a, const InkPoint& b) { return a.x * b.x + a.y * b.y; }
};

// Where the edge lies in the crack of pixel (x, y) along an axis, if the samples are at the pixels' centres.
ZS_SHARED InkPoint edge_point(Crack crack, int x, int y, int axis) {
    return {static_cast<float>(x) + (axis == 0 ? crack.part() : 0),
            static_cast<float>(y) + (axis == 1 ? crack.part() : 0)};
}

struct PageSegment {
    InkPoint from, to;
};

// The point of a segment that is nearest to `point`, as seen from there.
ZS_SHARED InkPoint offset_to(const PageSegment& segment, const InkPoint& point) {
    const InkPoint run = segment.to - segment.from;
    const float part = dot(point - segment.from, run) * (1 / (dot(run, run) + 1e-12F));
    return segment.from - point + run * (part < 0 ? 0 : part > 1 ? 1 : part);
}

struct Inking {
    unsigned clear_surfaces, unseen_surfaces;  // A bit for each.
    float width, thin_width;                   // Pixels. The second is for lines behind a sheet.
    std::uint32_t color;
    InkPoint jitter;  // From a pixel's centre to its sample.

    // These are indexed as Outputs::hits.
    Cracks* cracks;
    Cover* covers[2];       // For even and odd layers. Null without layers.
    float* depths;          // Of the edges, two a pixel. Null unless strokes can hide them.
    std::uint32_t* traces;  // The pen's coverage in the top byte, over its nearness. Null if nothing is drawn.

    std::uint32_t* sums;  // Of the coverage over the passes so far, indexed as Outputs::pixels. Null for one pass.
    const PageSegment* dashes;
    int dash_count;
};

}  // namespace zeroset
