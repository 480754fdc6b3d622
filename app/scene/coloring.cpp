#include "app/scene/coloring.hpp"

#include <array>

namespace zeroset {
namespace {

struct CurvatureName {
    const char* name;
    CurvatureKind kind;
};
constexpr std::array<CurvatureName, 4> curvature_names{{{"gaussian_curvature", CurvatureKind::gaussian},
                                                        {"mean_curvature", CurvatureKind::mean},
                                                        {"K", CurvatureKind::gaussian},
                                                        {"H", CurvatureKind::mean}}};

bool defines(const Environment& environment, std::string_view name) {
    return environment.parameters.contains(name) || environment.definitions.contains(name);
}

}  // namespace

Environment with_curvatures(Environment environment) {
    for (const auto& [name, kind] : curvature_names) {
        if (!defines(environment, name)) environment.parameters[name] = 0;
    }
    return environment;
}

RealFunction parse_coloring(std::string_view text, const Environment& environment, const std::stop_token& stop) {
    FunctionInputs inputs;
    for (const auto& [name, kind] : curvature_names) {
        if (!defines(environment, name)) inputs[name] = static_cast<int>(kind);
    }
    return parse_function(text, with_curvatures(environment), inputs, stop);
}

}  // namespace zeroset
