#include "app/geometry/singular/germ/local_algebra.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>
#include <utility>

namespace zeroset::geometry::singular {
namespace {

std::vector<Monomial> monomials(std::span<const int> axes, int degree) {
    if (axes.empty()) return degree == 0 ? std::vector{Monomial{}} : std::vector<Monomial>{};
    std::vector<Monomial> all;
    for (int power = axes.size() == 1 ? degree : 0; power <= degree; ++power) {
        for (const Monomial rest : monomials(axes.subspan(1), degree - power)) {
            all.push_back(Monomial::of(axes.front(), power) * rest);
        }
    }
    return all;
}

void drop_through(Taylor& series, int degree, Evidence& evidence) {
    while (!series.empty() && series.begin()->first.degree() <= degree) {
        evidence.take_as_zero(series.begin()->second);
        series.erase(series.begin());
    }
}

// A derivative at a critical point, from the first degree at which it is clearly not 0.
Taylor generator(const Taylor& series, int axis, Evidence& evidence) {
    Taylor slope = derivative(series, axis);
    const auto first = std::ranges::find_if(
        slope, [](const auto& term) { return term.first.degree() > 0 && !term.second.may_be_zero(); });
    drop_through(slope, first == slope.end() ? 255 : first->first.degree() - 1, evidence);
    return slope;
}

class Elimination {
public:
    explicit Elimination(Evidence& evidence) : evidence_(evidence) {}

    void add_multiples(const Taylor& generator, const Axes& axes, int degree, int order) {
        if (generator.empty() || generator.begin()->first.degree() > degree) return;
        for (const Monomial factor : monomials(axes, degree - generator.begin()->first.degree())) {
            Taylor& row = rows_.emplace_back();
            for (const auto& [monomial, number] : generator) {
                if (monomial.degree() + factor.degree() > order) break;
                row.emplace_hint(row.end(), monomial * factor, number);
            }
            evidence_.spend(std::ssize(row));
        }
    }

    // Leaves no row with a term of this degree, and gives the number of pivots. Only rules that are kept are reduced.
    int clear_degree(int degree, bool keep_rules) {
        int count = 0;
        for (; const std::optional<Pivot> pivot = largest_entry(degree); ++count) {
            Taylor tail = std::move(rows_[pivot->row]);
            rows_.erase(rows_.begin() + pivot->row);
            const Uncertain leading = tail.extract(pivot->monomial).mapped();
            evidence_.take_as_not_zero(leading);
            const Uncertain scale = -leading.inverse();
            for (Taylor& row : rows_) reduce(row, pivot->monomial, scale, tail);
            for (Rule& rule : rules_) reduce(rule.tail, pivot->monomial, scale, tail);
            if (keep_rules) rules_.push_back({leading.size(), std::move(tail)});
        }
        for (Taylor& row : rows_) drop_through(row, degree, evidence_);
        std::erase_if(rows_, [](const Taylor& row) { return row.empty(); });
        return count;
    }

    void forget_rules() { rules_.clear(); }

    // Where the rules' terms of this degree stop outweighing their tails. Terms beyond `order` are taken to be near 1.
    Magnitude reach_of_rules(int degree, int order) const {
        Magnitude reach = Magnitude::infinity();
        for (const Rule& rule : rules_) {
            std::vector<Magnitude> sizes = sizes_by_degree(rule.tail);
            sizes.resize(order + 2);
            sizes.back() = 1;
            for (int higher = degree + 1; higher <= order + 1; ++higher) {
                if (sizes[higher] > 0) reach = std::min(reach, root(rule.leading / sizes[higher], higher - degree));
            }
        }
        return reach / 2;  // The higher degrees then add up to at most 1/2 + 1/4 + ... of the leading term.
    }

private:
    struct Pivot {
        long row;
        Monomial monomial;
    };
    // A row that was a pivot's.
    struct Rule {
        Magnitude leading;
        Taylor tail;
    };

    std::optional<Pivot> largest_entry(int degree) const {
        constexpr long looks_per_product = 16;
        std::optional<Pivot> best;
        Magnitude largest = 0;
        long looks = 0;
        for (long row = 0; row < std::ssize(rows_); ++row) {
            for (const auto& [monomial, number] : rows_[row]) {
                ++looks;
                if (monomial.degree() > degree) break;
                if (number.size() <= largest || number.is_rounding_error() || number.may_be_zero()) continue;
                largest = number.size();
                best = {row, monomial};
            }
        }
        evidence_.spend(looks / looks_per_product);
        return best;
    }

    void reduce(Taylor& row, Monomial monomial, const Uncertain& scale, const Taylor& tail) {
        const auto entry = row.extract(monomial);
        if (!entry || entry.mapped().is_rounding_error()) return;
        evidence_.spend(std::ssize(tail) + 1);
        add_multiple(row, scale * entry.mapped(), tail);
    }

    Evidence& evidence_;
    std::vector<Taylor> rows_;
    std::vector<Rule> rules_;
};

}  // namespace

int LocalAlgebra::milnor() const { return std::accumulate(sizes.begin(), sizes.end(), 0); }

LocalAlgebra local_algebra(const Taylor& series, const Axes& axes, int order, int further, Evidence& evidence) {
    if (axes.empty()) return {.finite = true, .isolation = Magnitude::infinity()};
    std::vector<Taylor> generators;
    for (const int axis : axes) generators.push_back(generator(series, axis, evidence));
    Elimination elimination{evidence};
    const auto pivots_in = [&](int degree, bool keep_rules) {
        for (const Taylor& each : generators) elimination.add_multiples(each, axes, degree, order - 1);
        return elimination.clear_degree(degree, keep_rules);
    };
    LocalAlgebra algebra;
    for (int degree = 1; degree < order; ++degree) {
        elimination.forget_rules();
        const int size = static_cast<int>(monomials(axes, degree).size()) - pivots_in(degree, true);
        if (size > 0) {
            algebra.sizes.push_back(size);
            continue;
        }
        for (int next = degree + 1; next <= degree + further && next < order; ++next) pivots_in(next, false);
        algebra.finite = true;
        algebra.isolation = elimination.reach_of_rules(degree, order - 1);
        break;
    }
    return algebra;
}

}  // namespace zeroset::geometry::singular
