#include "app/viewer/core/framer.hpp"

#include <glm/geometric.hpp>

#include <utility>

#include "app/api/camera_control.hpp"
#include "app/api/framing.hpp"
#include "app/api/staleness.hpp"

namespace zeroset::viewer {
namespace {

constexpr double framing_patience = 0.008;  // So that a quick frame arrives together with its formula.
constexpr double longest_hold = 0.15;       // Seconds that a new picture waits for its frame.
constexpr double headroom = 1.5;            // For a surface that a slider may grow further.
constexpr double least_share = 0.25;        // Of the region's radius, for one that a slider shrinks.

bool still_suits(const Clip& present, const Clip& fitted) {
    return glm::distance(present.center, fitted.center) + fitted.radius <= present.radius &&
           fitted.radius >= least_share * present.radius;
}

}  // namespace

Framer::Framer(Document& document, const Builder& builder, Notices& notices, const Wake& wake)
    : document_{document}, builder_{builder}, notices_{notices}, basis_{document.scene}, worker_{wake} {}

void Framer::request() { requested_ = document_.scene; }

void Framer::accept() {
    basis_ = document_.scene;
    requested_.reset();
    framed_.reset();
    wanted_ = knows_ranges_ = false;
    worker_.cancel();
}

void Framer::update(bool sweeping) {
    if (worker_.poll() == Worker::Outcome::cancelled && wanted_) basis_ = {};  // No frame was chosen for it.
    if (worker_.busy()) {
        if (worker_.age() > longest_hold && !same_formulas(document_.scene, basis_)) worker_.cancel();
        return;
    }
    if (const auto reason = reason_to_frame(sweeping)) {
        start(*reason);
        worker_.poll(framing_patience);
    } else {
        framed_ = builder_.built();
    }
}

const std::shared_ptr<const Built>& Framer::to_show() const {
    const bool holding = worker_.busy() && framed_ && quick_ && worker_.age() < longest_hold;
    return holding ? framed_ : builder_.built();
}

std::optional<Framer::Reason> Framer::reason_to_frame(bool sweeping) {
    const Scene& scene = document_.scene;
    const auto& built = builder_.built();
    const bool is_built = built && !builder_.mistake() && same_formulas(built->study.scene, scene);
    const std::optional<PlotBox> ranges = is_built ? built->study.model().plot_box : std::nullopt;
    if (is_built && !knows_ranges_ && same_model(built->study.scene, basis_)) ranges_ = ranges;
    knows_ranges_ = knows_ranges_ || is_built;
    if (requested_ && !builder_.busy()) {
        const bool unchanged = same_formulas(*requested_, scene);
        requested_.reset();
        if (is_built && unchanged) return Reason::request;
    }
    if (!is_built || sweeping || requested_) return std::nullopt;
    if (ranges && ranges != ranges_ && same_model(built->study.scene, scene)) return Reason::request;
    if (!frame_follows(document_) || (ranges && same_formulas(scene, basis_))) return std::nullopt;
    // The builder may lag behind the document either way: after an edit, and after its undoing.
    if (same_model(scene, basis_) || same_model(built->study.scene, basis_)) return std::nullopt;
    return same_formulas(scene, basis_) ? Reason::slider : Reason::typing;
}

void Framer::start(Reason reason) {
    const auto built = builder_.built();
    Study study = built->study;
    study.scene = with_formulas_of(document_.scene, study.scene);  // While a sweep plays, the moment that shows.
    basis_ = study.scene;
    // A box that came with a plot goes with it.
    if (std::exchange(ranges_, built->study.model().plot_box) && !ranges_) {
        study.scene.clip.shape = Clip::Shape::sphere;
        study.scene.clip.proportions = Vec3{1};
    }
    wanted_ = true;
    worker_.start([this, reason, built, study](const std::stop_token& stop) {
        Study framed = study;
        const bool found = frame_scene(framed, stop);
        return [this, reason, built, scene = framed.scene, found] {
            if (!wanted_) return;
            quick_ = worker_.age() < longest_hold;
            framed_ = built;
            apply(reason, scene, found);
        };
    });
}

void Framer::apply(Reason reason, Scene framed, bool found) {
    Scene& scene = document_.scene;
    if (reason == Reason::request) {
        if (!same_formulas(scene, framed)) return;
        if (!found) notices_.tell("No real point of this surface was found.");
        if (document_.following == Following::nothing) document_.following = Following::everything;
    } else if (!found || !frame_follows(document_)) {
        return;
    } else if (reason == Reason::slider) {
        if (still_suits(scene.clip, framed.clip)) return;
        framed.clip.radius *= headroom;
        framed.camera = zoomed(framed.camera, framed.clip, {1, 1}, framed.camera.target, 1 / headroom).camera;
    }
    scene.clip = with_region_of(scene.clip, framed.clip);
    scene.camera = framed.camera;
    make_home(document_);
    ++moves_;
}

}  // namespace zeroset::viewer
