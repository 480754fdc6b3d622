#include "app/viewer/core/curve_finder.hpp"

#include "app/api/staleness.hpp"

namespace zeroset::viewer {

bool CurveFinder::follow(const Study& built, const Scene& scene) {
    constexpr double patience = 0.008;        // So that a quick curve is drawn in the frame that asks for it.
    constexpr double worth_finishing = 0.25;  // Or nothing would show while a slider moves.
    const bool is_stale = !sought_ || !same_curves(scene, *sought_);
    const bool has_curves = !built.model().curve_pieces.empty();
    if (!has_curves) curves_ = {};
    if (!has_curves || (is_stale && worker_.busy() && worker_.age() > worth_finishing)) {
        sought_.reset();
        worker_.cancel();
    }
    bool delivered = worker_.poll() == Worker::Outcome::delivered;
    if (has_curves && is_stale && !worker_.busy()) {
        sought_ = scene;
        Study study = built;
        study.scene = scene;
        worker_.start([this, study](const std::stop_token& stop) {
            return [this, curves = study.curves(stop)] {
                if (sought_) curves_ = curves;
            };
        });
        delivered = worker_.poll(patience) == Worker::Outcome::delivered || delivered;
    }
    return delivered && !curves_.complete;
}

}  // namespace zeroset::viewer
