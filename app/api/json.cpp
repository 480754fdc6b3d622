#include "app/api/json.hpp"

#include <nlohmann/json.hpp>

#include "app/geometry/singular/description.hpp"

namespace zeroset {
namespace {

using Json = nlohmann::ordered_json;

// A path need not be UTF-8.
std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

Json point_json(Vec3 point) { return {point.x, point.y, point.z}; }

Json equation_json(const AlgebraicSurface& surface) {
    return {{"degree", surface.whole.expanded.degree()}, {"expanded", surface.whole.expanded.to_string()}};
}

template <class AnyPiece>
Json with_conditions(Json json, const AnyPiece& piece) {
    const auto form_json = [](const Form& form) { return Json(form.expanded.to_string()); };
    json["conditions"] = array_of(piece.conditions, form_json);
    json["denominators"] = array_of(piece.poles, form_json);
    return json;
}

Json ranges_json(const PlotBox& box) {
    Json ranges = Json::array();
    for (int axis = 0; axis < 3; ++axis) ranges.push_back({box.low[axis].to_double(), box.high[axis].to_double()});
    return ranges;
}

Json time_json(const std::optional<double>& ms) { return ms ? Json(*ms) : Json(); }

Json tuning_json(const Tuning& tuning) {
    return {{"block", {tuning.block_width, tuning.block_height}}, {"tile", tuning.tile_size}};
}

Json sweep_json(const TuningSweep& sweep) {
    const auto row_json = [](const TuningSweep::Row& row) -> Json {
        return {{"block", {row.block_width, row.block_height}},
                {"automatic_ms", time_json(row.automatic_ms)},
                {"ms", array_of(row.ms, time_json)}};
    };
    return {{"tiles", tile_sizes},
            {"rows", array_of(sweep.rows, row_json)},
            {"default_ms", sweep.default_ms},
            {"best", tuning_json(sweep.best)},
            {"best_ms", sweep.best_ms},
            {"working_degree_ms", array_of(sweep.degree_ms, time_json)},
            {"best_working_degree", sweep.best_degree}};
}

void add_stages(Json& json, const FrameStats& stats) {
    json["working_degree"] = stats.used.working_degree;
    for (std::size_t i = 0; i < stage_names.size(); ++i) json["stages"][stage_names[i]] = stats.stages[i];
    json["longest_launch_ms"] = stats.longest_launch;
    json["cells"] = stats.cells;
    json["doubtful_pixels"] = stats.doubtful_pixels;
    json["memory_bytes"] = stats.memory;
}

Json or_null(const std::optional<int>& number) { return number ? Json(*number) : Json(); }
Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json region_json(const Clip& clip, bool everywhere) {
    if (everywhere) return {{"shape", "everywhere"}, {"center", nullptr}, {"radius", nullptr}};
    const bool is_box = clip.shape == Clip::Shape::box;
    Json json{{"shape", is_box ? "box" : "sphere"}, {"center", point_json(clip.center)}, {"radius", clip.radius}};
    if (is_box) json["half_edges"] = point_json(clip.radius * clip.proportions);
    json["trimmed"] = clip.cut || !clip.inequalities.empty();
    return json;
}

Json parts_json(const SingularParts& parts, const char* place, const char* places) {
    const auto isolated_json = [&](const SingularPoint& point) -> Json {
        return {{"surface", point.surface},
                {place, point_json(point.position)},
                {"multiplicity", point.multiplicity},
                {"node", point.node},
                {"bare", point.bare},
                {"type", or_null(point.type)},
                {"real_form", or_null(point.real_form)},
                {"milnor", or_null(point.milnor)},
                {"corank", or_null(point.corank)}};
    };
    const auto curve_json = [&](const SingularCurve& curve) -> Json {
        return {{"surface", curve.surface},
                {"kind", name_of(curve)},
                {"type", or_null(curve.type)},
                {"multiplicity", or_null(curve.multiplicity)},
                {places, array_of(curve.polyline, point_json)},
                {"bare", curve.bare}};
    };
    const auto special_json = [&](const SpecialPoint& point) -> Json {
        using enum SpecialPoint::Kind;
        return {{"surface", point.surface},
                {place, point_json(point.position)},
                {"kind", point.kind == pinch    ? "pinch"
                         : point.kind == triple ? "triple"
                                                : "other"},
                {"multiplicity", point.multiplicity}};
    };
    return {{"points", array_of(parts.points, isolated_json)},
            {"curves", array_of(parts.curves, curve_json)},
            {"special_points", array_of(parts.special_points, special_json)},
            {"unsettled", array_of(parts.unsettled, point_json)}};
}

}  // namespace

std::string check_json(const Scene& scene, const Model& model) {
    Json surfaces = array_of(model.surfaces, equation_json);
    for (int i = 0; i < std::ssize(model.surfaces); ++i) {
        if (is_drawn_whole(model, i)) continue;
        surfaces[i]["pieces"] = Json::array();
        for (const Piece& piece : model.pieces) {
            if (piece.surface == i)
                surfaces[i]["pieces"].push_back(with_conditions(equation_json(piece.equation), piece));
        }
    }
    for (const CurvePiece& piece : model.curve_pieces) {
        const Json equations{{"equations", array_of(piece.equations, equation_json)}};
        surfaces[piece.surface]["curves"].push_back(with_conditions(equations, piece));
    }
    Json parameters = Json::object();
    for (const Parameter& parameter : scene.parameters) parameters[parameter.name] = parameter.value;
    Json json{{"surfaces", surfaces}, {"parameters", parameters}};
    if (model.plot_box) json["ranges"] = ranges_json(*model.plot_box);
    return text_of(json);
}

std::string bench_json(const std::vector<BenchResult>& results, const BackendInfo& backend) {
    return text_of(array_of(results, [&](const BenchResult& result) {
        Json json{{"scene", result.scene},
                  {"backend", backend.cuda ? "cuda" : "cpu"},
                  {"device", backend.device},
                  {"ms", result.timing.ms},
                  {"size", {result.plan.size.width, result.plan.size.height}},
                  {"frames", result.timing.frames},
                  {"tuning", tuning_json(result.timing.stats.used)},
                  {"unsettled_pixels", result.timing.stats.unsettled_pixels}};
        if (result.plan.stages) add_stages(json, result.timing.stats);
        if (result.sweep) json["sweep"] = sweep_json(*result.sweep);
        return json;
    }));
}

std::string singularities_json(const SingularLocus& locus, const Clip& clip) {
    Json json{{"complete", locus.complete},
              {"allows_for_rounding", locus.allows_for_rounding},
              {"region", region_json(clip, locus.everywhere)}};
    json.update(parts_json(locus, "position", "polyline"));
    if (locus.everywhere) {
        const Json far = parts_json(locus.at_infinity, "direction", "directions");
        json["at_infinity"] = far["points"];
        for (const std::string key : {"curves", "special_points", "unsettled"}) json[key + "_at_infinity"] = far[key];
    }
    return text_of(json);
}

}  // namespace zeroset
