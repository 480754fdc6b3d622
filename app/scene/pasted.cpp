#include "app/scene/pasted.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include "app/algebra/reading.hpp"
#include "app/scene/keys.hpp"
#include "app/scene/model.hpp"
#include "app/scene/presets.hpp"

namespace zeroset {
namespace {

// What is left keeps its places in the file.
FormulaText without(const FormulaText& formula, const std::vector<TextSpan>& spans) {
    FormulaText rest{without_spans(formula.text, spans), formula.place};
    std::size_t removed = 0;
    for (const TextSpan span : spans) {
        add_anchor(rest, span.offset - removed, place_in_file(formula, span.offset + span.length));
        removed += span.length;
    }
    return rest;
}

Surface& append_surface(Scene& scene, FormulaText formula) {
    Surface& surface = scene.surfaces.emplace_back(default_surface(static_cast<int>(scene.surfaces.size())));
    surface.equation = std::move(formula);
    return surface;
}

}  // namespace

void add_listed_surfaces(Scene& scene, FormulaText formula) {
    append_surface(scene, std::move(formula));
    separate_listed_surfaces(scene, static_cast<int>(scene.surfaces.size()) - 1);
}

void separate_listed_surfaces(Scene& scene, int index) {
    const Surface list = scene.surfaces.at(index);
    const std::vector<std::vector<TextSpan>> others = separate_surfaces(list.equation.text, environment_of(scene));
    if (others.empty() || scene.surfaces.size() + others.size() - 1 > max_surfaces) return;
    scene.surfaces[index].equation = without(list.equation, others[0]);
    for (std::size_t i = 1; i < others.size(); ++i) {
        append_surface(scene, without(list.equation, others[i])).inequalities = list.inequalities;
    }
}

void clip_to(Scene& scene, const PlotBox& box) {
    // The box is in the formulas' coordinates. Where the scene's axes are turned, its own box goes round it.
    const glm::dmat3 to_scene = glm::inverse(scene.transform.matrix);
    Vec3 center;
    Vec3 half{0};
    for (int axis = 0; axis < 3; ++axis) {
        center[axis] = ((box.low[axis] + box.high[axis]) / 2).to_double();
        half += glm::abs(to_scene[axis]) * ((box.high[axis] - box.low[axis]) / 2).to_double();
    }
    const double radius = std::max({half.x, half.y, half.z});
    if (!(std::min({half.x, half.y, half.z}) >= std::max(rules::proportion.least * radius, rules::least_length) &&
          glm::length(center) + radius <= rules::most_length)) {
        throw InputError("the plot's ranges are too long, too short or too unequal for a clip box");
    }
    Clip& clip = scene.clip;
    clip.shape = Clip::Shape::box;
    clip.center = to_scene * (center - scene.transform.offset) + 0.0;
    clip.radius = radius;
    clip.proportions = half / clip.radius;
}

}  // namespace zeroset
