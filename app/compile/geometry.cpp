#include "app/compile/geometry.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "app/algebra/line_image.hpp"
#include "app/base/cancelled.hpp"
#include "app/compile/compile_function.hpp"
#include "app/compile/kernel_tables.hpp"
#include "app/compile/surface_points.hpp"
#include "app/scene/coloring.hpp"
#include "kernels/frustum/grid.hpp"

namespace zeroset {
namespace {

constexpr int least_screened_degree = 16;

ProgramSpace space_around(const Scene& scene) {
    const Vec3 center = scene.transform.matrix * scene.clip.center + scene.transform.offset;
    const glm::dmat3 rows = glm::transpose(scene.transform.matrix);
    ProgramSpace space;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 row = rows[axis];
        std::frexp(scene.clip.radius * std::hypot(row.x, row.y, row.z), &space.exponent[axis]);
        // A centre of few digits keeps the exact shift cheap, and one of 0 keeps sparse polynomials sparse.
        const int grain = space.exponent[axis] - 1;
        space.center[axis] = std::ldexp(std::round(std::ldexp(center[axis], -grain)), grain);
    }
    return space;
}

Geometry::LinearInequality to_linear(const Polynomial& polynomial, const ProgramSpace& space) {
    std::array<Rational, 4> parts;
    for (const Term& term : polynomial.terms()) {
        const auto axis = std::find(term.powers.begin(), term.powers.end(), 1) - term.powers.begin();
        parts[3] =
            parts[3] + (axis < 3 ? term.coefficient * Rational::from_double(space.center[axis]) : term.coefficient);
        if (axis < 3) parts[axis] = term.coefficient.times_power_of_two(space.exponent[axis]);
    }
    Rational largest;
    for (const Rational& part : parts) largest = std::max({largest, part, -part});
    if (largest.sign() == 0) return {{}, 1};
    const auto scaled = [&](int i) { return (parts[i] / largest).to_double(); };
    return {{scaled(0), scaled(1), scaled(2)}, scaled(3)};
}

class GeometryBuilder {
public:
    GeometryBuilder(Geometry& geometry, const std::stop_token& stop) : geometry_(geometry), stop_(stop) {}

    void add_piece(const Piece& piece) {
        const AlgebraicSurface& surface = piece.equation;
        unsigned exempt = ~shared_;
        for (const Form& condition : piece.conditions) exempt &= ~(1U << place_of_condition(condition));
        const int odd = add_sheet_program(surface.odd, geometry_.sheets.empty());
        const int even = add_sheet_program(surface.even, geometry_.sheets.empty() && odd < 0);
        if (odd >= 0) geometry_.sheets.push_back({odd, piece.surface, false, -1, 0, bounding(surface.odd), exempt});
        if (even >= 0) {
            geometry_.sheets.push_back({even, piece.surface, true, odd, surface.odd.expanded.evaluate({}).sign(),
                                        bounding(surface.even), exempt});
        }
    }

    void add_curve(const AlgebraicSurface& curve, int index) {
        for (const int program : {add_program(curve.odd), add_program(curve.even)}) {
            if (program >= 0) geometry_.curves.push_back({index, program});
        }
    }

    void add_inequality(const Form& form) {
        if (form.expanded.degree() > 1) {
            shared_ |= 1U << place_of_condition(form);
        } else {
            geometry_.linear_inequalities.push_back(to_linear(form.expanded, geometry_.space));
        }
    }

    void add_coloring(const RealFunction& function, int surface, double clip_radius) {
        if (std::ranges::count(geometry_.sheets, surface, &Sheet::surface) == 0) return;
        const auto add_polynomial = [this](const Form& form) {
            const CompiledForm compiled = compile(form);
            return ScaledProgram{add_program(compiled, form.expanded.degree()), compiled.listing.factor.to_double()};
        };
        geometry_.colorings.push_back({surface, compile_function(function, clip_radius, add_polynomial, stop_)});
    }

    void pack() {
        int most_nodes = 1;
        for (const Sheet& sheet : geometry_.sheets)
            most_nodes = std::max(most_nodes, geometry_.programs[sheet.program].degree + 1);
        geometry_.chebyshev_pitch = round_up(most_nodes, widest_pack);
        listing_.instructions.push_back({});
        Packet& packet = geometry_.packet;
        geometry_.places = {packet.add(geometry_.programs),
                            packet.add(listing_.instructions),
                            packet.add(std::vector<float>(listing_.doubles.begin(), listing_.doubles.end())),
                            packet.add(listing_.doubles),
                            packet.add(listing_.double_doubles),
                            packet.add(listing_.wides),
                            packet.add(stencil_tables()),
                            packet.add(chebyshev_tables(most_nodes, geometry_.chebyshev_pitch)),
                            packet.add(geometry_.sheets),
                            packet.add(geometry_.inequalities)};
    }

private:
    // In Geometry::inequalities, to which it is added if it is new.
    int place_of_condition(const Form& form) {
        static_assert(max_conditions <= 8 * sizeof(Sheet::exempt));
        const auto is_same = [&form](const Polynomial* known) { return *known == form.expanded; };
        const auto place = std::ranges::find_if(conditions_, is_same) - conditions_.begin();
        if (place == std::ssize(conditions_)) {
            geometry_.inequalities.push_back(add_program(form));
            conditions_.push_back(&form.expanded);
            boundaries_.emplace_back(form.expanded);
        }
        return static_cast<int>(place);
    }

    // See Sheet::bounding. The inequalities that apply to it must have been added.
    unsigned bounding(const Form& sheet) const {
        if (boundaries_.empty()) return 0;
        const LineImage image(sheet.expanded);
        unsigned bits = 0;
        for (std::size_t i = 0; i < boundaries_.size(); ++i)
            bits |= image.proves_coprime_to(boundaries_[i]) ? 0 : 1U << i;
        return bits;
    }

    CompiledForm compile(const Form& form) const {
        if (stop_.stop_requested()) throw Cancelled();
        return compile_form(form, geometry_.space);
    }

    // Returns -1 for a constant.
    int add_program(const Form& form) {
        return form.expanded.degree() < 1 ? -1 : add_program(compile(form), form.expanded.degree());
    }

    int add_sheet_program(const Form& form, bool is_first) {
        if (form.expanded.degree() < 1) return -1;
        CompiledForm compiled = compile(form);
        if (is_first) geometry_.charted_terms = std::move(compiled.listing.charted_terms);
        return add_program(compiled, form.expanded.degree());
    }

    int add_program(const CompiledForm& compiled, int degree) {
        geometry_.programs.push_back(
            {static_cast<int>(listing_.instructions.size()), static_cast<int>(compiled.listing.instructions.size()),
             static_cast<int>(listing_.doubles.size()), static_cast<int>(compiled.listing.doubles.size()), degree,
             compiled.is_written, compiled.is_written && degree >= least_screened_degree});
        listing_.append(compiled.listing);
        return static_cast<int>(geometry_.programs.size()) - 1;
    }

    Geometry& geometry_;
    const std::stop_token& stop_;
    Listing listing_;
    std::vector<const Polynomial*> conditions_;
    std::vector<LineImage> boundaries_;
    unsigned shared_ = 0;  // A bit for each of the clip's inequalities.
};

}  // namespace

Affine map_from_clip(const Scene& scene, const ProgramSpace& space) {
    const Vec3 center = scene.transform.matrix * scene.clip.center + scene.transform.offset;
    const glm::dmat3 rows = glm::transpose(scene.transform.matrix) * scene.clip.radius;
    const auto scale = [&](int axis) { return std::ldexp(1.0, -space.exponent[axis]); };
    const auto row = [&](int axis) { return V3d{rows[axis].x, rows[axis].y, rows[axis].z} * scale(axis); };
    const auto offset = [&](int axis) { return (center[axis] - space.center[axis]) * scale(axis); };
    return {{row(0), row(1), row(2)}, {offset(0), offset(1), offset(2)}};
}

Field Geometry::field(const std::byte* copy, const Affine& to_program) const {
    int cost = 0;
    for (const Sheet& sheet : sheets) cost += window_cost(programs[sheet.program]);
    return {.code = {places.programs.in(copy),
                     places.instructions.in(copy),
                     places.floats.in(copy),
                     places.doubles.in(copy),
                     places.double_doubles.in(copy),
                     places.wides.in(copy),
                     places.stencils.in(copy),
                     {places.chebyshev.in(copy), chebyshev_pitch}},
            .to_program = to_program,
            .sheets = places.sheets.in(copy),
            .sheet_count = static_cast<int>(sheets.size()),
            .inequalities = places.inequalities.in(copy),
            .inequality_count = static_cast<int>(inequalities.size()),
            .window_cost = cost};
}

std::shared_ptr<const Geometry> prepare_geometry(const Model& model, const Scene& scene, const std::stop_token& stop) {
    static std::atomic<std::uint64_t> last_serial = 0;
    auto geometry = std::make_shared<Geometry>();
    geometry->serial = ++last_serial;
    geometry->space = space_around(scene);
    GeometryBuilder builder(*geometry, stop);
    for (const Form& form : model.inequalities) builder.add_inequality(form);
    for (const Piece& piece : model.pieces) builder.add_piece(piece);
    for (int i = 0; i < std::ssize(model.curves); ++i) builder.add_curve(model.curves[i], i);
    for_each_blaming(scene, [&](const FormulaId& id, const std::string& text) {
        if (id.role == FormulaId::Role::coloring)
            builder.add_coloring(parse_coloring(text, environment_of(scene), stop), id.index, scene.clip.radius);
    });
    builder.pack();
    const Field field = geometry->field(geometry->packet.data(), map_from_clip(scene, geometry->space));
    for (const Sheet& sheet : geometry->sheets) {
        const Program& program = geometry->programs[sheet.program];
        const bool may_have_cells = program.degree <= max_cell_surface_degree;
        geometry->decays.push_back(may_have_cells ? measure_decay(field, program) : Decay{});
    }
    for (Geometry::Coloring& coloring : geometry->colorings) {
        const std::vector<SurfacePoint> points = scatter_points(*geometry, field, scene.clip, coloring.surface, stop);
        coloring.spread = measure_spread(field, coloring.steps, points, stop);
    }
    return geometry;
}

}  // namespace zeroset
