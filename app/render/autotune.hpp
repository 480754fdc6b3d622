#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/base/progress.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// Frame times for a heat map: a row for each block shape, a column for each of tile_sizes. Then one for each
// working degree.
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
    // With the block and tile of `best`, from working degree 1 up. Empty where the back end objects, and below a
    // degree that was already far too slow.
    std::array<std::optional<double>, max_working_degree> degree_ms = {};
    int best_degree = 0;  // 0 unless one beats the renderer's own choice.
};

// Takes a few seconds, or a few frames for each cell of the map if that is longer.
TuningSweep sweep_tunings(Renderer& renderer, const Scene& scene, const Geometry& geometry, Size size,
                          const Progress& progress = {});

// The block shape that serves all of `sweeps` best with the renderer's own tiles; all 0 if none beats its own blocks.
Tuning best_block_shape(std::span<const TuningSweep> sweeps);

// Colours for some times: green for the least, through yellow, to red for the most, by their ratios. Times that
// differ only by noise are all near green.
class HeatScale {
public:
    static HeatScale of_shapes(const TuningSweep& sweep);
    static HeatScale of_degrees(const TuningSweep& sweep);

    void include(const std::optional<double>& ms);
    Color color(double ms) const;

private:
    double least_ = 0;  // 0 until a time is included.
    double most_ = 0;
};

std::string block_name(int width, int height);  // "16x8", or "auto".
std::string tuning_name(const Tuning& tuning);  // Its block and tile.

// The sweep as indented tables of fixed width. `paint` may give the text of each time its colour.
using PaintText = std::function<std::string(const std::string& text, const Color& color)>;
std::string sweep_text(const TuningSweep& sweep, const PaintText& paint = {});

// The best block shape is kept for each device, in tuning.toml in the config folder. The best tile size is not, for
// it depends on the surface and on the picture's size. Throws std::runtime_error if the file cannot be written.
void remember_tuning(const Renderer& renderer, const Tuning& best);
// `wanted`, with the remembered block shape if it leaves that open and the back end has no objection.
Tuning with_remembered_tuning(const Renderer& renderer, Tuning wanted = {});

}  // namespace zeroset
