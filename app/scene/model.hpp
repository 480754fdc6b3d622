#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/figure.hpp"
#include "app/algebra/formula.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

// The zeros of one polynomial at which no condition is negative. Most surfaces are one piece without conditions; a
// half sphere has one condition, and |x| + |y| + |z| = 1 has eight pieces.
struct Piece {
    int surface = 0;
    AlgebraicSurface equation;
    std::vector<Form> conditions = {};  // None is constant. Model::inequalities apply as well.
    std::vector<Form> poles = {};       // Denominators. The curves and points where one is 0 do not belong to it.
};

// The common zeros of several polynomials at which no condition is negative. They have no common factor, so these are
// curves and points.
struct CurvePiece {
    int surface = 0;
    std::vector<AlgebraicSurface> equations;  // In a flat scene the last is z, and the others do not hold it.
    std::vector<Form> conditions = {};
    std::vector<Form> poles = {};
};

// What a scene's formulas mean at its parameters' values, in the scene's order. A surface may be a constant, and then
// draws nothing: where a slider makes its polynomial vanish, or because it is hidden, which makes it the constant 1.
struct Model {
    std::vector<AlgebraicSurface> surfaces;  // For each, a polynomial that is 0 on all of its pieces.
    std::vector<AlgebraicSurface> curves;
    std::vector<Form> inequalities;        // The clip's, but for those with an "or", which make pieces.
    std::vector<Piece> pieces = {};        // What is drawn, framed, searched and meshed.
    std::optional<PlotBox> plot_box = {};  // Round the ranges of the plotting commands among its formulas.
    // Of the surfaces that are curves in their own right. In `surfaces`, a space curve has the common factor of its
    // equations, which is mostly 1, and a plane curve has its polynomial at z = 0.
    std::vector<CurvePiece> curve_pieces = {};
};

inline constexpr int max_pieces = 64;
inline constexpr int max_conditions = 32;  // Different ones, with the clip's inequalities that are not linear.

// The clip's inequalities, and then the piece's conditions.
std::vector<Form> all_conditions(const Model& model, const Piece& piece);
std::vector<Form> all_conditions(const Model& model, const CurvePiece& piece);

// Whether some or all of the surface is a curve in its own right.
bool has_curve(const Model& model, int surface);

// Whether the surface is just the zeros of its polynomial: one piece, without conditions or denominators.
bool is_drawn_whole(const Model& model, int surface);

// One of a scene's formulas.
struct FormulaId {
    enum class Role { surface, curve, inequality, definition, coloring };
    Role role = Role::surface;
    int index = 0;          // In the scene's list; 0 for a definition.
    std::string name = {};  // Of a definition.
    int owner = -1;         // The surface whose own inequality it is.
    bool operator==(const FormulaId&) const = default;
};

// A mistake in the bytes [begin, end) of one formula's text. The range may be empty, as at the text's end.
class SceneFormulaError : public InputError {
public:
    SceneFormulaError(const std::string& cause, const SourcePlace& place, FormulaId id, std::size_t first_byte,
                      std::size_t end_byte);
    FormulaId formula;
    std::size_t begin;
    std::size_t end;
};

// The scene's parameters and definitions, for parse_formula().
Environment environment_of(const Scene& scene);

// Visits each formula but the definitions. An InputError of `work` is placed in the formula that it was given.
void for_each_blaming(const Scene& scene, const std::function<void(const FormulaId&, const std::string& text)>& work);

// Throws SceneFormulaError, another InputError, or Cancelled. Safe to call from any thread.
Model build_model(const Scene& scene, const std::stop_token& stop = {});

// One for each curve that has lost a factor, because its surface has that factor too.
std::vector<std::string> curve_warnings(const Model& model);

// Throws InputError if the scene has space curves and no sheet, as only sheets and plane curves have their singular
// points listed. Beside sheets, gives a warning.
std::optional<std::string> check_listable(const Scene& scene, const Model& model);

struct NameUse {
    std::vector<std::string> unknown;  // Names that the scene does not define, in order of appearance.
    std::vector<std::string> used;     // The parameters that some formula depends on.
    std::vector<std::string> used_definitions = {};
};

// Does no arithmetic. Of a formula with a mistake, it lists what it can.
NameUse find_names(const Scene& scene, const std::stop_token& stop = {});

// Throws unless each surface that shows is an equation in x, y or z. On the command line, a constant is a mistake.
void require_nonconstant(const Scene& scene, const Model& model);

}  // namespace zeroset
