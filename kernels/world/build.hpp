#pragma once

#include "kernels/field/field.hpp"
#include "kernels/world/cells.hpp"

// What it takes to build world cells. They are made a level of the octree at a time, from *patches*: boxes with a
// Chebyshev series of f. Each level has three steps:
//
//     inherit   Each child of a split patch takes its parent's series, and is judged unless that is too coarse.
//     sample    Those that are too coarse, and at level 0 the roots, get a series of their own from the formula.
//     judge     They are judged too. A box is empty, becomes a cell, or is split.
namespace zeroset {

inline constexpr int patch_degree = 7;
inline constexpr int patch_nodes = patch_degree + 1;
inline constexpr int patch_samples = patch_nodes * patch_nodes * patch_nodes;
inline constexpr int patch_terms = term_count(patch_degree);

struct alignas(16) Patch {
    V3f centre;
    int part;
    int node;     // Its own if it is to be sampled, and its first child's if it is split.
    float error;  // About the most that f and the series differ by.
    int unused[2];
    float terms[patch_terms];
};

// Surfaces that need more are lit by exact rays. These take 146 MiB.
inline constexpr int max_level_patches = 1 << 16;
inline constexpr int max_cubics = 1 << 19;
inline constexpr int max_world_nodes = 1 << 21;
inline constexpr int max_world_levels = 56;

struct WorldCounts {
    int nodes, cubics;
    int overflows;
    int sampled[max_world_levels], split[max_world_levels];
};

// All that decides the cells, given the programs.
struct WorldPlan {
    V3d origin, unit;  // program = origin + unit * world, axis by axis.
    V3f corner;
    // A box of side s is outside the clip region if |to_ball (centre - ball_centre)| > 1 + s ball_reach.
    V3f to_ball[3], ball_centre;
    float ball_reach;
    // A cell may move the surface by `tolerance` times its distance from the origin, taken between these two.
    float tolerance, nearest, farthest;
    int levels;
};

struct WorldBuild {
    Field field;
    WorldPlan plan;
    WorldCells cells;
    const double* stencil;  // The samples' places in [-1, 1]^3: all x, all y, all z.
    const float* weights;   // [node][k]: from values at patch_nodes nodes to Chebyshev coefficients.
    Patch* sampled;
    Patch* split[2];  // For even and odd levels.
    WorldCounts* counts;

    ZS_SHARED int parts() const { return field.sheet_count + field.inequality_count; }
    ZS_SHARED const Program& program_of(int part) const {
        return part < field.sheet_count ? field.program_of(part)
                                        : field.code.programs[field.inequalities[part - field.sheet_count]];
    }
    ZS_SHARED int heirs(int level) const {
        return counts->overflows > 0 ? 0 : level == 0 ? parts() * root_count : 8 * counts->split[level - 1];
    }
    ZS_SHARED int samples(int level) const { return counts->overflows > 0 ? 0 : counts->sampled[level]; }
};

}  // namespace zeroset
