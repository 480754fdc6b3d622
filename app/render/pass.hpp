#pragma once

#include "app/render/atlas_store.hpp"
#include "app/render/footing.hpp"
#include "app/render/hidden_lines.hpp"
#include "app/render/hidden_marks.hpp"
#include "app/render/page.hpp"
#include "app/render/stamper.hpp"
#include "app/render/studio.hpp"
#include "app/render/world_store.hpp"

namespace zeroset {

// What a renderer keeps from pass to pass. It all goes with the back end.
struct Workshop {
    std::unique_ptr<Backend> backend;
    std::uint64_t uploaded_geometry = 0;
    StudioTables studio_tables = {};
    WorldStore world = {};
    AtlasStore atlas = {};
    Footing footing = {};
    HiddenLines hidden_lines = {};
    HiddenMarks hidden_marks = {};
    Page page = {};
    Stamper stamper = {};
    std::vector<Hit> read_hits = {};
    unsigned last_stamp = 1;  // See kernels/frustum/open_tiles.hpp.
};

// Draws the slice of one pass; see Renderer::draw(). The slice must not be empty.
FrameStats draw_pass(Workshop& workshop, const Frame& frame, const Rows& band, const Rows& slice, const Target& target);

}  // namespace zeroset
