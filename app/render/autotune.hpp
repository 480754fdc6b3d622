#pragma once

#include <optional>
#include <span>
#include <vector>

#include "app/base/progress.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// Frame times for a heat map: a row for each block shape, a column for each of tile_sizes.
struct TuningSweep {
    struct Row {
        int block_width = 0;  // 0 on the CPU, which has no blocks and so one row.
        int block_height = 0;
        std::array<std::optional<double>, tile_sizes.size()> ms = {};  // Empty where the back end objects.
        std::optional<double> automatic_ms = {};                       // With the tile size left to the renderer.
    };
    Size size;
    std::vector<Row> rows;
    double default_ms = 0;  // With every choice left to the renderer.
    Tuning best;            // All 0 unless something beats the renderer's own choice.
    double best_ms = 0;
};

// Takes a few seconds, or a few frames for each cell of the map if that is longer.
TuningSweep sweep_tunings(Renderer& renderer, const Scene& scene, const Geometry& geometry, Size size,
                          const Progress& progress = {});

// The block shape that serves all of `sweeps` best with the renderer's own tiles; all 0 if none beats its own blocks.
Tuning best_block_shape(std::span<const TuningSweep> sweeps);

// The colour of a cell: green at the best time, through yellow, to red at twice that.
Color heat_color(double ms, double best_ms);

// The best block shape is kept for each device, in tuning.toml in the config folder. The best tile size is not, for
// it depends on the surface and on the picture's size. Throws std::runtime_error if the file cannot be written.
void remember_tuning(const Renderer& renderer, const Tuning& best);
// `wanted`, with the remembered block shape if it leaves that open and the back end has no objection.
Tuning with_remembered_tuning(const Renderer& renderer, Tuning wanted = {});

}  // namespace zeroset
