#pragma once

#include <memory>

#include "app/geometry/mesh/meshing.hpp"
#include "app/geometry/mesh/sheet.hpp"

namespace zeroset::geometry::mesh {

// The sheets of a scene's visible surfaces: a part for each of the model's pieces and curve pieces.
class Sheets {
public:
    struct Part {
        int surface = 0;
        std::unique_ptr<Sheet> sheet;
        Field odd;        // It has the sign of f.
        Field even = {};  // The factors across which f keeps its sign, if the sheet has any.

        std::uint8_t color(bool front) const { return 2 * surface + (front ? 0 : 1); }  // In the palette.
    };

    // For a solid, only the sheets that part the two sides.
    Sheets(const Scene& scene, const Model& model, const MeshOptions& options, Workers& workers,
           const Progress& progress);

    const std::vector<Part>& parts() const { return parts_; }
    const std::vector<Color>& palette() const { return palette_; }
    const Clip& clip() const { return clip_; }

    void refine(double tolerance, Workers& workers);  // Throws InputError if that needs too many triangles.
    Shape shape() const;
    const Part& part_of(int simplex) const;  // Of the shape.
    const Part& part_nearest(const Shape& shape, const Vec3& point) const;
    MeshReport doubts() const;
    MeshResult release();  // As one mesh in the scene's coordinates.

private:
    void add_curves(const Scene& scene, const Model& model, const MeshOptions& options, Workers& workers);
    static void append(Part& part, const Space& space, MeshResult& result);

    Clip clip_;
    Space space_;
    std::vector<Part> parts_;
    std::vector<Color> palette_;
    bool curves_are_complete_ = true;
};

}  // namespace zeroset::geometry::mesh
