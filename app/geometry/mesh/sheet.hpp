#pragma once

#include "app/base/progress.hpp"
#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/mesh/patch_field.hpp"
#include "app/geometry/mesh/polylines.hpp"
#include "app/geometry/mesh/repair.hpp"
#include "app/geometry/mesh/shape.hpp"

namespace zeroset::geometry::mesh {

class Skeleton;

// The mesh of one piece's square-free part, whose triangles face the side where that is positive.
class Sheet {
public:
    // Settles the topology. Until refine(), the triangles may be coarser than the tolerance.
    Sheet(const Piece& piece, std::vector<Field> bounds, const Space& space, double tolerance, Workers& workers,
          const Progress& progress);
    // Of a curve in its own right: only bare parts, which are fine enough as they are.
    Sheet(std::vector<Polyline> lines, const Space& space, Workers& workers);
    Sheet(const Sheet&) = delete;
    Sheet& operator=(const Sheet&) = delete;
    ~Sheet() = default;

    void refine(double tolerance, Workers& workers);

    const Level& level() const { return level_; }
    std::vector<Simplex> simplices() const;  // The triangles, and then the bare parts.
    void add_bare_simplices(std::vector<Simplex>& all) const;
    double tolerance() const { return tolerance_; }

    EditableMesh mesh;
    std::vector<Polyline> bare;   // Curves and points that lie on no sheet.
    std::vector<Vec3> unsettled;  // Where the topology may be wrong.
    std::vector<Stray> strays;
    bool locus_is_complete = true;

private:
    void find_bare_parts(const SingularLocus& locus, const Skeleton& skeleton, const std::vector<Form>& poles);
    void join(const Skeleton& skeleton, double tolerance, Workers& workers);
    void polish(Workers& workers);
    void doubt_what_is_missing(const std::vector<Vec3>& points, Workers& workers);

    const Space& space_;
    PreciseSurface precise_;  // Allows for rounded constants, as the singular search does.
    PatchField field_;
    Level level_;
    double tolerance_ = infinity;  // That the triangles were last refined to.
};

}  // namespace zeroset::geometry::mesh
