// R = M T N and the transposing products against plain sums, at sizes that fit neither warps nor packs of lanes.
#include <numbers>
#include <set>

#include "app/render/kernel_tables.hpp"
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
    const double u = c.u[column];
    const double v = c.v[row];
    std::vector<double> along_ray(c.degree + 1);
    double by_u = 0;
    double by_v = 0;
    for (int a = 0; a <= c.degree; ++a) {
        for (int b = 0; a + b <= c.degree; ++b) {
            for (int k = 0; a + b + k <= c.degree; ++k) {
                const double t = c.tensor[term_index(a, b, k)];
                along_ray[k] += std::pow(v, b) * t * std::pow(u, a);
                by_u += a * t * std::pow(u, std::max(a - 1, 0)) * std::pow(v, b) * std::pow(c.s, k);
                by_v += b * t * std::pow(u, a) * std::pow(v, std::max(b - 1, 0)) * std::pow(c.s, k);
            }
        }
    }
    const FrustumProduct::Result& result = c.results[row];
    for (int k = 0; k <= c.degree; ++k) EXPECT_NEAR(result.along_ray[k][column], along_ray[k], 5e-6);
    EXPECT_NEAR(result.by_u[column], by_u, 3e-5);
    EXPECT_NEAR(result.by_v[column], by_v, 3e-5);
}

TEST_P(Products, RIsMTimesTTimesN) {
    std::vector<FrustumProduct> cases;
    for (int degree = 1; degree <= high_top_degree; ++degree) {
        for (const Block tile : {Block{1, 1}, {13, 3}, {3, 16}}) {
            FrustumProduct c{degree, tile.width, tile.height, {}, {}, {}, static_cast<float>(uniform()), {}};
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

TEST_P(Products, TransposeAsTheyMultiply) {
    constexpr double untouched = 77;
    std::vector<TransposedProduct> cases;
    for (const int n : {1, 2, 3, 7, 16, 17, largest_side}) {
        TransposedProduct& c = cases.emplace_back(TransposedProduct{n, n + n % 3, n + 1, n + 2, {}, {}, {}, {}});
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
            fill(cases.emplace_back(Restriction{length, degree, uniform() * (1 - half), half, {}, {}, {}}).series);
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

TEST_P(Products, SplitABrickIntoItsCells) {
    std::vector<Split> cases;
    for (const int length : {1, 2, 5, 8, brick_side}) {
        for (int degree = 0; degree <= high_top_degree; ++degree)
            fill(cases.emplace_back(Split{brick_tables().front().matrices, length, degree, {}, {}, {}}).series);
    }
    run(cases);
    // In depth, the cells reach beyond their slabs and overlap.
    const double slab_half = 1 / (1 + double{slab_reach});
    for (const Split& c : cases) {
        for (int i = 0; i < Split::columns * (c.degree + 1); ++i) {
            const int column = i % Split::columns;
            const int a = i / Split::columns;
            const auto expected = [&](double centre, double half) {
                return restricted_coefficient(c.series, column, c.length, centre, half, a);
            };
            for (int tile = 0; tile < brick_tiles; ++tile)
                ASSERT_NEAR(c.tiles[tile][a][column], expected(0.5 * tile - 0.75, 0.25), 1e-12) << c.length;
            ASSERT_NEAR(c.slabs[0][a][column], expected(slab_half - 1, slab_half), 1e-12) << c.length;
            ASSERT_NEAR(c.slabs[1][a][column], expected(1 - slab_half, slab_half), 1e-12) << c.length;
        }
    }
}

TEST_P(Products, TransposeRowsOfFloatsIntoEachCellsTexels) {
    std::vector<TableTransposition> cases;
    for (int top = 1; top <= high_top_degree; ++top) fill(cases.emplace_back(TableTransposition{top, {}, {}}).rows);
    run(cases);
    for (const TableTransposition& c : cases) {
        for (int cell = 0; cell < brick_cells; ++cell) {
            for (int i = 0; i < 4 * texels_for(c.top_degree); ++i) {
                const Texel& texel = c.texels[cell][i / 4];
                ASSERT_EQ((std::array{texel.x, texel.y, texel.z, texel.w}[i % 4]), c.rows[i][cell]) << c.top_degree;
            }
        }
    }
}

TEST(Layouts, AColumnOfATileFallsInDifferentBanks) {
    std::vector<int> pitches{baseline::CellTable::pitch};
    for (int columns = 1; columns <= 100; ++columns) pitches.push_back(baseline::conflict_free_pitch(columns));
    for (const int pitch : pitches) {
        std::set<int> banks;
        for (int row = 0; row < 32; ++row) banks.insert(row * pitch % 32);
        EXPECT_EQ(banks.size(), 32U) << pitch;
    }
}

TEST(Layouts, TermsAreNumberedWithoutGapsByRisingDegree) {
    int next = 0;
    for (int degree = 0; degree <= max_cell_surface_degree; ++degree) {
        for (int pair = 0; pair < pair_count(degree); ++pair) {
            const auto [b, c] = pair_at(pair);
            ASSERT_EQ(pair_index(b, c), pair);
            ASSERT_EQ(term_index(degree - b - c, b, c), next++);
        }
        ASSERT_EQ(term_count(degree), next);
    }
}

}  // namespace
}  // namespace zeroset::test
