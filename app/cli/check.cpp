#include <fmt/format.h>

#include <algorithm>

#include "app/algebra/formula.hpp"
#include "app/api/json.hpp"
#include "app/api/open.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"
#include "app/scene/parameter.hpp"

namespace zeroset {
namespace {

std::string shortened(const std::string& formula) {
    constexpr std::size_t most = 2000;
    if (formula.size() <= most) return formula;
    return formula.substr(0, std::min(most, formula.rfind(' ', most))) + " ... (--json prints the whole expansion)";
}

void print_form(const char* role, std::size_t index, const Form& form, const char* relation) {
    const long terms = form.expanded.term_count();
    fmt::print("{} {}: degree {}, {} term{}\n", role, index, form.expanded.degree(), terms, terms == 1 ? "" : "s");
    const std::string expanded = form.expanded.to_string();
    const std::string written = form.written ? to_string(*form.written, 17) : expanded;
    fmt::print("  read as:  {} {}\n", shortened(written), relation);
    if (written != expanded) fmt::print("  expanded: {} {}\n", shortened(expanded), relation);
}

void print_curves(const Model& model, int surface) {
    for (const CurvePiece& piece : model.curve_pieces) {
        if (piece.surface != surface) continue;
        fmt::print("surface {}: the curve or points where {} equations hold\n", surface, piece.equations.size());
        const auto print = [](const char* role, const Form& form, const char* relation) {
            fmt::print("  {:<10}{} {} 0\n", role, shortened(form.expanded.to_string()), relation);
        };
        for (const AlgebraicSurface& equation : piece.equations) print("equation:", equation.whole, "=");
        for (const Form& condition : piece.conditions) print("where:", condition, ">=");
        for (const Form& pole : piece.poles) print("where:", pole, "!=");
    }
}

void print_pieces(const Model& model, int surface) {
    const auto count = std::ranges::count(model.pieces, surface, &Piece::surface);
    if (count == 0) fmt::print("  none of it is drawn, as its inequalities hold nowhere\n");
    const auto text_of = [](const Form& form) { return shortened(form.expanded.to_string()); };
    for (const Piece& piece : model.pieces) {
        if (piece.surface != surface) continue;
        const bool is_part = count > 1 || piece.equation.whole.expanded != model.surfaces[surface].whole.expanded;
        if (is_part) fmt::print("  piece:    {} = 0\n", text_of(piece.equation.whole));
        const char* where = is_part ? "    where:  " : "  where:    ";
        for (const Form& condition : piece.conditions) fmt::print("{}{} >= 0\n", where, text_of(condition));
        for (const Form& pole : piece.poles) fmt::print("{}{} != 0\n", where, text_of(pole));
    }
}

void print_ranges(const PlotBox& box) {
    fmt::print("ranges:");
    for (int axis = 0; axis < 3; ++axis) {
        fmt::print(" {} from {} to {}{}", "xyz"[axis], box.low[axis].to_double(), box.high[axis].to_double(),
                   axis < 2 ? "," : "\n");
    }
}

void print_text(const Scene& scene, const Model& model) {
    if (!scene.title.empty()) fmt::print("title: {}\n", printable(scene.title));
    for (const Parameter& parameter : scene.parameters) {
        fmt::print("parameter {} = {}\n", printable(parameter.name), printable(value_text(parameter)));
    }
    for (std::size_t i = 0; i < model.surfaces.size(); ++i) {
        const int index = static_cast<int>(i);
        print_curves(model, index);
        if (has_curve(model, index) && std::ranges::count(model.pieces, index, &Piece::surface) == 0) continue;
        const AlgebraicSurface& surface = model.surfaces[i];
        print_form("surface", i, surface.whole, "= 0");
        const int drawn = surface.odd.expanded.degree() + surface.even.expanded.degree();
        if (drawn < surface.whole.expanded.degree()) fmt::print("  without repeated factors: degree {}\n", drawn);
        print_pieces(model, index);
    }
    if (model.plot_box) print_ranges(*model.plot_box);
    for (std::size_t i = 0; i < model.curves.size(); ++i) print_form("curve", i, model.curves[i].whole, "= 0");
    for (std::size_t i = 0; i < model.inequalities.size(); ++i) {
        print_form("inequality", i, model.inequalities[i], ">= 0");
    }
}

}  // namespace

void check_command(const Arguments& arguments) {
    OpenOptions options = open_options(arguments);
    options.frame = false;
    OpenedScene opened = open_surface(only_source(arguments), options);
    for (Surface& surface : opened.scene.surfaces) surface.hidden = false;  // These were understood too.
    for (Curve& curve : opened.scene.curves) curve.hidden = false;
    if (arguments.json) {
        fmt::print("{}\n", check_json(opened.scene, opened.model()));
    } else {
        print_text(opened.scene, opened.model());
    }
}

}  // namespace zeroset
