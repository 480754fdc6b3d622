#include "app/geometry/singular/germ/germ.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "app/geometry/singular/germ/normal_form.hpp"

namespace zeroset::geometry::singular {
namespace {

constexpr double finest_uncertainty = 0x1p-128;
constexpr double rough_uncertainty = 0x1p-60;
constexpr double uncertainty_of_double = 0x1p-44;
constexpr double largest_radius = 0.125;
constexpr double growth = 8;  // Of the uncertainty and of the steps, while the true point lies beyond them.
constexpr int most_relapses = 3;

// f about a point, with lengths in `unit` and scaled so that no degree outweighs the lowest, whose terms add up to 1.
struct Expansion {
    Taylor series;
    int multiplicity = 0;  // 0 if no term is clearly there.
    Magnitude unit = 1;
};

// One look at an expansion.
struct Reading {
    Evidence evidence;
    Splitting splitting = {};
    LocalAlgebra algebra = {};
    bool singular = false;
};

// By how much to cut the work on a higher order. An algebra that has levelled off mostly never ends, as complex
// singular curves pass through the point.
long thrift(const Reading& reading) {
    const std::vector<int>& sizes = reading.algebra.sizes;
    if (sizes.size() < 2 || sizes.back() != sizes.end()[-2]) return 1;
    return reading.splitting.flat.size() == 3 ? 32 : reading.splitting.flat.size() == 2 ? 4 : 1;
}

Taylor shifted(const PreciseSurface& surface, const PreciseSurface& twin, const Triple<Uncertain>& by,
               const Deadline& deadline) {
    const Support& support = surface.support();
    std::vector<Uncertain> numbers;
    numbers.reserve(support.size());
    for (int term = 0; term < support.size(); ++term) {
        const Real own = surface.coefficient(support.powers(term));
        numbers.emplace_back(Uncertain::Trials{own, own, own, own, twin.coefficient(support.powers(term))});
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (const Support::Line& line : support.lines(axis)) {
            deadline.check();
            for (long done = 0; done + 1 < std::ssize(line); ++done) {
                for (long k = std::ssize(line) - 1; k > done; --k) {
                    add_product(numbers[line[k - 1]], numbers[line[k]], by[axis]);
                }
            }
        }
    }
    Taylor series;
    for (int term = 0; term < support.size(); ++term) {
        const Powers& p = support.powers(term);
        series.emplace(Monomial::of(0, p[0]) * Monomial::of(1, p[1]) * Monomial::of(2, p[2]), numbers[term]);
    }
    return series;
}

Uncertain number_of(Magnitude size) {
    const long exponent = size.binary_exponent();
    return Uncertain{
        Real{Rational::from_double(static_cast<double>(ldexp(size, -exponent))).times_power_of_two(exponent)}};
}

// The unit is that of all three variables, also if one is then held at 0.
Expansion normalised(Taylor series, int fixed_axis) {
    const std::vector<Magnitude> sizes = sizes_by_degree(series);
    if (fixed_axis >= 0) std::erase_if(series, [&](const auto& term) { return term.first.power(fixed_axis) > 0; });
    const auto first = std::ranges::find_if(
        series, [](const auto& term) { return term.first.degree() >= 2 && !term.second.may_be_zero(); });
    if (first == series.end()) return {};
    const int lowest = first->first.degree();
    Magnitude unit = 0x1p40;
    for (int degree = lowest + 1; degree < std::ssize(sizes); ++degree) {
        if (sizes[degree] > 0) unit = std::min(unit, root(sizes[lowest] / sizes[degree], degree - lowest));
    }
    const Uncertain step = number_of(unit);
    std::vector<Uncertain> scales{number_of(1 / (sizes[lowest] * power(unit, lowest)))};
    while (scales.size() < sizes.size()) scales.push_back(scales.back() * step);
    for (auto& [monomial, number] : series) number = number * scales[monomial.degree()];
    return {std::move(series), lowest, unit};
}

}  // namespace

struct GermReader::Plan {
    int fixed_axis = -1;
    double first_uncertainty = finest_uncertainty;
    double least_uncertainty = finest_uncertainty;
    double most_uncertainty = 1.0 / 64;
    int most_extra_order = 160;  // Beyond the multiplicity.
    int most_looks = 40;
    bool on_curve = false;  // The equations may leave one direction free.
};

class GermReader::Refinement {
public:
    Refinement(const GermReader& reader, const Plan& plan, const RealPoint& start)
        : reader_(reader), plan_(plan), position_(start), uncertainty_(plan.first_uncertainty) {
        for (int axis = 0; axis < 3; ++axis) {
            if (axis != plan.fixed_axis) axes_.push_back(axis);
        }
    }

    std::optional<Germ> run() {
        const Vec3 start = to_vec3(position_);
        double widest = 0;
        for (int look = 0, relapses = 0; look < plan_.most_looks; ++look) {
            const Expansion expansion = expand();
            std::optional<Reading> reading = read_deeply(expansion);
            if (!reading) return std::nullopt;
            const double damping = plan_.on_curve ? 1e-3 * uncertainty_ : 0;
            const auto [step, noise] = reading->evidence.correction(plan_.fixed_axis, damping);
            const double length = glm::length(to_vec3(step));
            const double least = std::max(plan_.least_uncertainty, noise * uncertainty_);
            const bool at_least = uncertainty_ <= 4 * least && 4 * uncertainty_ >= least;
            if (at_least && length <= 1 && reading->evidence.is_consistent()) return describe(expansion, *reading);
            if (look == 0 && uncertainty_ < uncertainty_of_double) {
                uncertainty_ = uncertainty_of_double;
                continue;
            }
            // The equations do not fix the point. A wider look takes more numbers to be 0.
            if (!std::isfinite(length + least)) {
                if (uncertainty_ >= plan_.most_uncertainty) return std::nullopt;
                uncertainty_ = std::min(uncertainty_ * growth * growth, plan_.most_uncertainty);
                continue;
            }
            // The uncertainty shrank too soon: the point is further off, in a direction that no equation has shown yet.
            const bool is_stalling = !plan_.on_curve && look >= 12;
            if (length > (is_stalling ? 1 : growth * growth) && uncertainty_ < widest) {
                if (++relapses > most_relapses) return std::nullopt;
                uncertainty_ = widest = std::min(widest * growth * growth, plan_.most_uncertainty);
                continue;
            }
            widest = std::max(widest, uncertainty_);
            const double taken = std::min(length, growth);
            for (int axis = 0; axis < 3 && length > 0; ++axis) {
                add_product(position_[axis], step[axis], Real{uncertainty_ * taken / length});
            }
            if (glm::distance(to_vec3(position_), start) > growth * plan_.most_uncertainty) return std::nullopt;
            const double next = uncertainty_ * taken * (length > 0.5 ? growth : 1);
            uncertainty_ = std::min(std::max(next, least), plan_.most_uncertainty);
        }
        return std::nullopt;
    }

private:
    Expansion expand() const {
        Triple<Uncertain> by;
        for (int axis = 0; axis < 3; ++axis) {
            Uncertain::Trials trials;
            trials.fill(position_[axis]);
            trials[Uncertain::first_move + axis] += Real{uncertainty_};
            by[axis] = Uncertain{trials};
        }
        return normalised(shifted(reader_.surface_, reader_.twin(), by, reader_.deadline_), plan_.fixed_axis);
    }

    Reading read(const Expansion& expansion, double least_balance, int order, int further, long most_work) const {
        Reading reading{Evidence{reader_.deadline_, most_work}};
        reading.splitting = split(expansion.series, axes_, least_balance, order, reading.evidence);
        Taylor& rest = reading.splitting.rest;
        reading.singular = coefficient(rest, {}).may_be_zero();
        rest.erase(Monomial{});
        // At the finest uncertainty no term is small by chance, and without those that are 0 a sparse f stays sparse.
        if (uncertainty_ == finest_uncertainty) {
            std::erase_if(rest, [&](const auto& term) {
                if (!term.second.may_be_zero()) return false;
                reading.evidence.take_as_zero(term.second);
                return true;
            });
        }
        reading.algebra = local_algebra(rest, reading.splitting.flat, order, further, reading.evidence);
        return reading;
    }

    // To ever higher order, until the algebra ends or the work is too much.
    std::optional<Reading> read_deeply(const Expansion& expansion) {
        std::optional<Reading> best;
        if (expansion.multiplicity == 0) return best;
        for (int extra = plan_.on_curve ? plan_.most_extra_order : 2; extra <= plan_.most_extra_order;
             extra += std::max(2, extra / 2)) {
            try {
                const long most_work =
                    reader_.most_work_ / (best && !reader_.surface_.has_long_decimals() ? thrift(*best) : 1);
                best = read(expansion, 0, expansion.multiplicity + extra, 0, most_work);
            } catch (const TooMuchWork&) {
                plan_.most_extra_order = extra - 1;
                break;
            }
            // By Bezout's theorem, no isolated point has a larger Milnor number.
            const int slope_degree = reader_.surface_.support().degree() - 1;
            if (best->algebra.finite || best->algebra.milnor() > slope_degree * slope_degree * slope_degree) break;
        }
        return best;
    }

    // In the expansion's unit. A weak direction counts as flat here, as splitting it off holds only very close by.
    Magnitude isolation(const Expansion& expansion, const Reading& reading) const {
        constexpr double strong_balance = 1e-2;
        const auto reach = [](const Reading& of) { return std::min(of.algebra.isolation, of.splitting.balance / 4); };
        Magnitude best = reach(reading);
        if (best > 1.0 / 16) return best;
        const int further =
            std::ssize(reading.splitting.flat) + (reading.splitting.balance < strong_balance) > 1 ? 2 : 6;
        const int order = static_cast<int>(reading.algebra.sizes.size()) + further + 3;
        try {
            return std::max(best, reach(read(expansion, strong_balance, order, further, reader_.most_work_)));
        } catch (const TooMuchWork&) {
            return best;
        }
    }

    Germ describe(const Expansion& expansion, const Reading& reading) const {
        const Splitting& splitting = reading.splitting;
        const LocalAlgebra& algebra = reading.algebra;
        Germ germ{.position = to_vec3(position_),
                  .singular = reading.singular,
                  .multiplicity = expansion.multiplicity,
                  .corank = static_cast<int>(splitting.flat.size()),
                  .isolated = algebra.finite};
        // Midway between two close pinch points the weak eigenvalue has no slope, but it may bend to 0 this soon.
        const Magnitude steadiness =
            std::min(reading.evidence.steadiness() * uncertainty_, expansion.unit * sqrt(splitting.balance));
        Magnitude radius = algebra.finite ? isolation(expansion, reading) * expansion.unit : expansion.unit / 4;
        if (!algebra.finite || plan_.fixed_axis >= 0) radius = std::min(radius, steadiness / 2);
        germ.radius = std::min(static_cast<double>(radius), largest_radius);
        germ.steadiness = static_cast<double>(steadiness);
        if (reading.evidence.is_narrow()) return germ;

        Evidence spare{reader_.deadline_, std::numeric_limits<long>::max()};
        if (algebra.finite) germ.milnor = algebra.milnor();
        germ.type = simple_type(splitting, algebra);
        if (plan_.fixed_axis >= 0) return germ;
        if (!germ.type.empty()) {
            RealForm form = real_form(splitting, algebra, spare);
            germ.real_form = std::move(form.formula);
            germ.bare = form.bare;
        }
        if (is_pinch_point(splitting, algebra)) germ.on_curve = Germ::OnCurve::pinch;
        if (is_ordinary_triple_point(splitting, algebra, spare)) germ.on_curve = Germ::OnCurve::triple;
        return germ;
    }

    const GermReader& reader_;
    Plan plan_;
    Axes axes_;
    RealPoint position_;
    double uncertainty_;
};

const PreciseSurface& GermReader::twin() const {
    if (!surface_.has_rounded_constants()) return surface_;
    const std::lock_guard lock{twin_mutex_};
    if (!twin_) twin_ = surface_.twin();
    return *twin_;
}

// Degenerate points mostly have simple coordinates, and then the first look settles them.
std::optional<Germ> GermReader::point(const Vec3& near) const {
    return Refinement{*this, {}, surface_.simplest_near(near, 1e-14)}.run();
}

std::optional<Germ> GermReader::section(const Vec3& near, const Vec3& tangent, Care care) const {
    const Vec3 along = glm::abs(tangent);
    const Plan plan{.fixed_axis = along.x >= std::max(along.y, along.z) ? 0
                                  : along.y >= along.z                  ? 1
                                                                        : 2,
                    .first_uncertainty = uncertainty_of_double,
                    .least_uncertainty = care == Care::rough ? rough_uncertainty : finest_uncertainty,
                    .most_extra_order = 20};
    return Refinement{*this, plan, {near.x, near.y, near.z}}.run();
}

std::optional<Germ> GermReader::special_point(const Vec3& near, double distance) const {
    const double uncertainty = std::max(distance, uncertainty_of_double);
    const Plan plan{.first_uncertainty = uncertainty,
                    .most_uncertainty = std::max(uncertainty, 1e-4),
                    .most_extra_order = 3,
                    .most_looks = 24,
                    .on_curve = true};
    return Refinement{*this, plan, {near.x, near.y, near.z}}.run();
}

}  // namespace zeroset::geometry::singular
