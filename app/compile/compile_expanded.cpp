#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "app/compile/compile.hpp"
#include "kernels/frustum/grid.hpp"

namespace zeroset {
namespace {

// A ray through a few charts costs about as much as one through a polynomial of this many terms.
constexpr std::size_t least_charted_terms = 500;

// Horner's rule in x, whose coefficients are Horner's rule in y, and theirs in z.
class HornerCompiler {
public:
    Listing compile(std::span<const Term> terms) {
        nest(terms, 0);
        return tape_.schedule().value();  // It needs eight slots at most.
    }

private:
    static bool is_constant(std::span<const Term> terms, int axis) {
        const auto& powers = terms.front().powers;
        return terms.size() == 1 &&
               std::all_of(powers.begin() + axis, powers.end(), [](int power) { return power == 0; });
    }

    // Removes and returns the leading terms that have this power.
    static std::span<const Term> take(std::span<const Term>& terms, int axis, int power) {
        std::size_t count = 0;
        while (count < terms.size() && terms[count].powers[axis] == power) ++count;
        const std::span<const Term> taken = terms.first(count);
        terms = terms.subspan(count);
        return taken;
    }

    int square_of(int axis) {
        if (squares_[axis] < 0) squares_[axis] = tape_.add(Op::square, axis, -1);
        return squares_[axis];
    }

    // The terms agree in the powers before `axis`, which are left out.
    int nest(std::span<const Term> terms, int axis) {
        if (is_constant(terms, axis)) return tape_.add(Op::polynomial, -1, 0, {terms.front().coefficient});
        int power = terms.front().powers[axis];
        if (power == 0) return nest(terms, axis + 1);
        const bool even =
            std::all_of(terms.begin(), terms.end(), [&](const Term& term) { return term.powers[axis] % 2 == 0; });
        const int variable = even ? square_of(axis) : axis;
        int sum = -1;
        std::vector<Rational> run;  // Constant coefficients, which one instruction takes together.
        const auto end_run = [&] {
            if (!run.empty())
                sum = tape_.add(sum < 0 ? Op::polynomial : Op::horner, sum, variable, std::exchange(run, {}));
        };
        for (; power >= 0; power -= even ? 2 : 1) {
            const std::span<const Term> group = take(terms, axis, power);
            if (group.empty() || is_constant(group, axis + 1)) {
                run.push_back(group.empty() ? Rational(0) : group.front().coefficient);
                continue;
            }
            end_run();
            const int coefficient = nest(group, axis + 1);
            sum = sum < 0 ? coefficient : tape_.add_product(coefficient, sum, variable);
        }
        end_run();
        return sum;
    }

    Tape tape_;
    std::array<int, 3> squares_{-1, -1, -1};
};

}  // namespace

Listing compile_expanded(const Polynomial& polynomial, const ProgramSpace& space) {
    const auto& c = space.center;
    std::vector<Term> terms =
        c == std::array<double, 3>{}
            ? polynomial.terms()
            : polynomial
                  .shifted({Rational::from_double(c[0]), Rational::from_double(c[1]), Rational::from_double(c[2])})
                  .terms();
    if (terms.empty()) terms.push_back({0, {}});

    const auto scale_of = [&](const Term& term) {
        long exponent = 0;
        for (int axis = 0; axis < 3; ++axis) exponent += long{term.powers[axis]} * space.exponent[axis];
        return exponent;
    };
    long largest = std::numeric_limits<int>::min();
    for (const Term& term : terms) {
        if (term.coefficient.sign() != 0)
            largest = std::max(largest, term.coefficient.log2_magnitude() + scale_of(term));
    }
    for (Term& term : terms) {
        if (term.coefficient.sign() != 0)
            term.coefficient = term.coefficient.times_power_of_two(scale_of(term) - largest);
    }
    Listing listing = HornerCompiler().compile(terms);
    if (terms.front().coefficient.sign() != 0) listing.factor = Rational(1).times_power_of_two(largest);
    if (polynomial.degree() > max_cell_surface_degree && terms.size() >= least_charted_terms) {
        for (const Term& term : terms)
            listing.charted_terms.push_back(
                {{term.powers[0], term.powers[1], term.powers[2]}, term.coefficient.to_double()});
    }
    return listing;
}

}  // namespace zeroset
