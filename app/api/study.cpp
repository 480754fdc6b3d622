#include "app/api/study.hpp"

#include "app/api/staleness.hpp"
#include "app/geometry/curves/plane_singularities.hpp"

namespace zeroset {

template <class Value>
struct Study::Result {
    Scene basis;  // What it was computed for.
    Value value;
};

struct Study::Search {
    SingularLocus locus;
    std::chrono::duration<double> budget;
};

const Model& Study::model(const std::stop_token& stop) const {
    if (!model_ || !same_model(model_->basis, scene)) {
        model_ = std::make_shared<Result<Model>>(Result<Model>{scene, build_model(scene, stop)});
    }
    return model_->value;
}

std::shared_ptr<const Geometry> Study::geometry(const std::stop_token& stop) const {
    using Prepared = Result<std::shared_ptr<const Geometry>>;
    if (!geometry_ || !same_geometry(geometry_->basis, scene)) {
        geometry_ = std::make_shared<Prepared>(Prepared{scene, prepare_geometry(model(stop), scene, stop)});
    }
    return geometry_->value;
}

const TracedCurves& Study::curves(const std::stop_token& stop) const {
    if (!curves_ || !same_curves(curves_->basis, scene)) {
        TracedCurves traced =
            trace_curves(model(stop), scene, {.magnification = magnification_of(scene), .stop = stop});
        curves_ = std::make_shared<Result<TracedCurves>>(Result<TracedCurves>{scene, std::move(traced)});
    }
    return curves_->value;
}

const SingularLocus& Study::locus(const LocusSearch& search) const {
    Kept<Search>& kept = search.everywhere ? projective_locus_ : search.bare_only ? bare_parts_ : whole_locus_;
    const bool searched_enough = kept && (!kept->value.locus.out_of_time || kept->value.budget >= search.budget);
    if (!searched_enough || !same_locus(kept->basis, scene)) {
        const auto find = scene.flat ? find_plane_singularities : find_singular_locus;
        Search made{find(model(search.stop), scene, search), search.budget};
        kept = std::make_shared<Result<Search>>(Result<Search>{scene, std::move(made)});
    }
    return kept->value.locus;
}

}  // namespace zeroset
