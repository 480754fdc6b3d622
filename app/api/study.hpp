#pragma once

#include <memory>
#include <stop_token>

#include "app/compile/prepare.hpp"
#include "app/geometry/curves/traced_curves.hpp"
#include "app/geometry/singular/singular_locus.hpp"
#include "app/scene/model.hpp"

namespace zeroset {

// A scene, and all that follows from it:
//
//     scene ──> model ─┬─> geometry
//                      ├─> traced curves
//                      └─> singular locus
//
// Edit `scene` freely. Each result is computed when it is asked for, and kept until an edit touches what it follows
// from; staleness.hpp has the rules. So a result is always what a new Study of the same scene would give.
//
// A copy costs as much as a copy of the scene, and shares the results so far, which never change. Even the const
// functions store what they compute, so give each thread a copy of its own.
//
// Computing is exact algebra or a search: keep it off the interface thread. It throws InputError for a mistake in a
// formula, and Cancelled once it is asked to stop; the results before it are kept, and it may be asked for again.
// A reference lasts until the Study ends, or is used again after an edit.
class Study {
public:
    Study() = default;
    Study(Scene given) : scene(std::move(given)) {}  // Implicit: a bare scene will do where nothing is to be kept.

    const Model& model(const std::stop_token& stop = {}) const;
    // A view may hold on to this, and tell a new one by its address.
    std::shared_ptr<const Geometry> geometry(const std::stop_token& stop = {}) const;
    // Those in their own right, finely enough for the camera.
    const TracedCurves& curves(const std::stop_token& stop = {}) const;
    // Each kind of search is kept apart. One that ran out of time is made again only with a larger budget.
    const SingularLocus& locus(const LocusSearch& search = {}) const;

    Scene scene;

private:
    template <class Value>
    struct Result;
    template <class Value>
    using Kept = std::shared_ptr<const Result<Value>>;
    struct Search;

    mutable Kept<Model> model_;
    mutable Kept<std::shared_ptr<const Geometry>> geometry_;
    mutable Kept<TracedCurves> curves_;
    mutable Kept<Search> whole_locus_;
    mutable Kept<Search> bare_parts_;
    mutable Kept<Search> projective_locus_;
};

}  // namespace zeroset
