// R = M T N and the transposing products against plain sums, at sizes that fit neither warps nor packs of lanes.
#include <gmock/gmock.h>

#include <numbers>
#include <set>

#include "tests/kernels/support.hpp"

namespace zeroset::test {
namespace {

class Products : public OnTeams {
protected:
    template <class T, std::size_t Count>
    void fill(T (&values)[Count]) {
        for (T& value : values) {
            if constexpr (std::is_array_v<T>) {
                fill(value);
            } else {
                value = static_cast<T>(uniform());
            }
        }
    }
};

INSTANTIATE_TEST_SUITE_P(Teams, Products,
                         testing::Values(cpu, Block{1, 1}, Block{7, 3}, Block{33, 1}, Block{24, 4}, Block{1, 251}),
                         team_name);

// Chebyshev coefficient `a` of a column's series on the part centre +- half, by Gauss's quadrature.
template <std::size_t Columns>
double restricted_coefficient(const double (*series)[Columns], int column, int length, double centre, double half,
                              int a) {
    constexpr int nodes = largest_side + 1;
    double sum = 0;
    for (int node = 0; node < nodes; ++node) {
        const double angle = std::numbers::pi * (node + 0.5) / nodes;
        const double outer_angle = std::acos(centre + half * std::cos(angle));
        for (int i = 0; i < length; ++i) sum += series[i][column] * std::cos(i * outer_angle) * std::cos(a * angle);
    }
    return sum * (a == 0 ? 1 : 2) / nodes;
}

void expect_plain_products(const FrustumProduct& c, int column, int row) {
    const double angle = std::acos(double{c.u[column]});
    const double v = c.v[row];
    std::vector<double> along_ray(c.degree + 1);
    double by_u = 0;
    double by_v = 0;
    for (int a = 0; a <= c.degree; ++a) {
        for (int b = 0; a + b <= c.degree; ++b) {
            for (int k = 0; a + b + k <= c.degree; ++k) {
                const double t = c.tensor[term_index(a, b, k)];
                const double n = std::cos(a * angle);
                along_ray[k] += std::pow(v, b) * t * n;
                by_u += a * t * std::sin(a * angle) / std::sin(angle) * std::pow(v, b) * std::pow(c.s, k);
                by_v += b * t * n * std::pow(v, std::max(b - 1, 0)) * std::pow(c.s, k);
            }
        }
    }
    const FrustumProduct::Result& result = c.results[row];
    for (int k = 0; k <= c.degree; ++k) EXPECT_NEAR(result.along_ray[k][column], along_ray[k], 5e-6);
    EXPECT_NEAR(result.by_u[column], by_u, 1e-4);
    EXPECT_NEAR(result.by_v[column], by_v, 3e-5);
}

TEST_P(Products, RIsMTimesTTimesN) {
    std::vector<FrustumProduct> cases;
    for (int degree = 1; degree <= high_top_degree; ++degree) {
        for (const Block tile : {Block{1, 1}, {13, 3}, {3, 16}}) {
            FrustumProduct c{degree, tile.width, tile.height, {}, {}, {}, static_cast<float>(uniform()), {}, {}, {}};
            fill(c.tensor);
            fill(c.u);
            fill(c.v);
            cases.push_back(c);
        }
    }
    run(cases);
    for (const FrustumProduct& c : cases) {
        SCOPED_TRACE(c.degree);
        for (int i = 0; i < c.columns * c.rows; ++i) expect_plain_products(c, i % c.columns, i / c.columns);
    }
}

TEST_P(Products, NoRowBeyondTheirBoundHasARoot) {
    constexpr int side = FrustumProduct::most_side;
    std::vector<FrustumProduct> cases(40);
    for (FrustumProduct& c : cases) {
        c = {between(least_cast_degree, high_top_degree), side, side, {}, {}, {}, 0, {}, {}, {}};
        for (int term = 0, order = 0; term < term_count(c.degree); order += ++term == term_count(order) ? 1 : 0)
            c.tensor[term] = static_cast<float>(uniform() * std::pow(0.3, order));
        fill(c.u);
        fill(c.v);
    }
    run(cases);
    int beyond = 0;
    for (const FrustumProduct& c : cases) {
        for (int i = 0; i < side * side; ++i) {
            const int column = i % side;
            if (!(std::abs(c.v[i / side] - c.middle[column]) > c.reach[column])) continue;
            ++beyond;
            const auto& along_ray = c.results[i / side].along_ray;
            for (int point = -10; point <= 10; ++point) {
                double value = 0;
                for (int k = c.degree; k >= 0; --k) value = value * point / 10 + along_ray[k][column];
                ASSERT_GT(value / along_ray[0][column], 0);
            }
        }
    }
    EXPECT_GT(beyond, 2000);
}

TEST_P(Products, TransposeAsTheyMultiply) {
    constexpr double untouched = 77;
    std::vector<TransposedProduct> cases;
    for (const int n : {1, 2, 3, 7, 16, 17, largest_side}) {
        TransposedProduct& c =
            cases.emplace_back(TransposedProduct{n, n + n % 3, round_up(n, widest_pack), n + 2, {}, {}, {}, {}});
        fill(c.in);
        fill(c.weights);
        std::fill_n(c.once, largest_table, untouched);
        std::fill_n(c.twice, largest_table, untouched);
    }
    run(cases);
    for (const TransposedProduct& c : cases) {
        for (int index = 0; index < largest_table; ++index) {
            const int row = index / c.out_pitch;
            const int column = index % c.out_pitch;
            const bool inside = row < c.n && column < c.n;
            double once = inside ? 0 : untouched;
            double twice = once;
            for (int k = 0; inside && k < c.n; ++k) {
                const double weight = c.weights[k * c.weights_pitch + row];
                once += c.in[column * c.in_pitch + k] * weight;
                for (int j = 0; j < c.n; ++j)
                    twice += weight * c.in[k * c.in_pitch + j] * c.weights[j * c.weights_pitch + column];
            }
            ASSERT_NEAR(c.once[index], once, 1e-13) << c.n;
            ASSERT_NEAR(c.twice[index], twice, 1e-12) << c.n;
        }
    }
}

TEST_P(Products, RestrictASeriesAndBoundTheRest) {
    std::vector<Restriction> cases;
    for (const int length : {1, 2, 5, 13, 14, largest_side}) {
        for (const int degree : {0, 3, 4, 7, 8, max_brick_degree}) {
            const double half = uniform(0.05, 1);
            fill(cases
                     .emplace_back(Restriction{
                         length, degree, between(degree, max_brick_degree), uniform() * (1 - half), half, {}, {}, {}})
                     .series);
        }
    }
    run(cases);
    for (const Restriction& c : cases) {
        for (int column = 0; column < Restriction::columns; ++column) {
            double rest = 0;
            for (int a = 0; a < std::max(c.length, c.degree + 1); ++a) {
                const double expected = restricted_coefficient(c.series, column, c.length, c.centre, c.half, a);
                if (a > c.degree) {
                    rest += std::abs(expected);
                } else {
                    ASSERT_NEAR(c.restricted[a][column], expected, 1e-11) << c.length << ' ' << c.degree;
                }
            }
            EXPECT_GE(c.rest[column] + 1e-11, rest);
            EXPECT_LE(c.rest[column], c.length > c.degree + 1 ? 3 * c.length : 0);
        }
    }
}

// Returns how far the kept coefficients are from the true ones, summed.
template <int Cells>
double expect_split(const Split& c, const Split::Result<Cells>& result, int cell, int column, double centre,
                    double half, double most_rounding) {
    double lost = 0;
    double rounding = 0;
    for (int a = 0; a < brick_side; ++a) {
        const double expected = restricted_coefficient(c.series, column, c.degrees.given + 1, centre, half, a);
        (a <= c.degrees.kept ? rounding : lost) += std::abs(expected - result.kept[cell][a][column]);
    }
    EXPECT_GE(result.losses[cell][column] + 1e-12, lost + rounding);
    EXPECT_LE(result.losses[cell][column], lost + most_rounding);
    return rounding;
}

TEST_P(Products, SplitABrickIntoItsCellsAndBoundWhatEachLoses) {
    std::vector<Split> cases;
    for (const int given : {0, 1, 4, 7, max_brick_degree}) {
        for (int kept = -1; kept <= given; ++kept)
            fill(cases.emplace_back(Split{{given, kept, between(given, max_brick_degree)}, {}, {}, {}, {}}).series);
    }
    run(cases);
    // In depth, the cells reach beyond their slabs and overlap.
    const double slab_half = 1 / (1 + double{slab_reach});
    for (const Split& c : cases) {
        SCOPED_TRACE(c.degrees.given);
        for (int column = 0; column < Split::columns; ++column) {
            for (int tile = 0; tile < brick_tiles; ++tile) {
                EXPECT_LT(expect_split(c, c.tiles, tile, column, 0.5 * tile - 0.75, 0.25, 1e-12), 1e-12);
                EXPECT_LT(expect_split(c, c.tiles_in_float, tile, column, 0.5 * tile - 0.75, 0.25, 2e-5), 2e-6);
            }
            EXPECT_LT(expect_split(c, c.slabs, 0, column, slab_half - 1, slab_half, 1e-12), 1e-12);
            EXPECT_LT(expect_split(c, c.slabs, 1, column, 1 - slab_half, slab_half, 1e-12), 1e-12);
        }
    }
}

baseline::Range<double> range_on_grid(const Hull& c) {
    constexpr int points = 7;
    const auto chebyshev = [](int k, int point) { return std::cos(k * std::numbers::pi * point / (points - 1)); };
    baseline::Range<double> range{INFINITY, -INFINITY};
    for (int p = 0; p < points * points * points; ++p) {
        double value = 0;
        for (int i = 0; i < hull_size; ++i)
            value += c.terms[i] * chebyshev(i / 16, p / points / points) * chebyshev(i / 4 % 4, p / points % points) *
                     chebyshev(i % 4, p % points);
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
    return range;
}

TEST_P(Products, TheHullHoldsTheSeriesAndLittleMore) {
    std::vector<Hull> cases(100);
    for (Hull& c : cases) {
        for (int i = 0; i < hull_size; ++i) c.terms[i] = uniform() * std::pow(0.15, i / 16 + i / 4 % 4 + i % 4);
        c.slack = uniform(0, 0.2);
    }
    run(cases);
    int kept = 0;
    for (const Hull& c : cases) {
        const auto [low, high] = range_on_grid(c);
        EXPECT_THAT(low - c.low, testing::AllOf(testing::Gt(-1e-6), testing::Lt(0.06)));
        EXPECT_THAT(c.high - high, testing::AllOf(testing::Gt(-1e-6), testing::Lt(0.06)));
        EXPECT_EQ(c.keeps_sign, c.low > c.slack || c.high < -c.slack);
        kept += c.keeps_sign;
    }
    EXPECT_THAT(kept, testing::AllOf(testing::Gt(20), testing::Lt(80)));
}

TEST_P(Products, AHullOfWhatIsNotANumberKeepsNoSign) {
    std::vector<Hull> cases(hull_size, Hull{{1}, 0, true, 0, 0});
    for (int i = 0; i < hull_size; ++i) cases[i].terms[i] = NAN;
    run(cases);
    for (const Hull& c : cases) EXPECT_FALSE(c.keeps_sign);
}

TEST(Layouts, AColumnOfATileFallsInDifferentBanks) {
    for (int columns = 1; columns <= 100; ++columns) {
        std::set<int> banks;
        for (int row = 0; row < 32; ++row) banks.insert(row * conflict_free_pitch(columns) % 32);
        EXPECT_EQ(banks.size(), 32U) << columns;
    }
}

TEST(Layouts, TermsAreNumberedWithoutGapsByRisingDegree) {
    int next = 0;
    for (int degree = 0; degree <= max_cell_surface_degree; ++degree) {
        for (int pair = 0; pair < pair_count(degree); ++pair) {
            const auto [b, c] = pair_at(pair);
            ASSERT_EQ(pair_index(b, c), pair);
            ASSERT_EQ(pair_index(0, c) + pairs_onward(b, c), pair);
            ASSERT_EQ(term_index(degree - b - c, b, c), next++);
        }
        ASSERT_EQ(term_count(degree), next);
    }
}

}  // namespace
}  // namespace zeroset::test
