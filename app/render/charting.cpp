#include "app/render/charting.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/geometry/workers.hpp"
#include "app/render/view_space.hpp"
#include "kernels/field/evaluate.hpp"
#include "kernels/math/chebyshev.hpp"

// Powers become Chebyshev series on a box one axis at a time, so that boxes in a row share most of the work. Beside the
// terms goes a polynomial without negative coefficients, which bounds all that has been dropped so far.
namespace zeroset {
namespace {

constexpr int chart_side = chart_degree + 1;
constexpr double clip_margin = 1.001;
// Of the sum of the terms' magnitudes: at most 260 roundings along each axis.
constexpr double expansion_rounding = 0x1p-42;
// Of the sum of a chart's powers' magnitudes: forming them, the kernel's nodes and Horner's rule, and interpolation.
constexpr double chart_rounding = 0x1p-38;

// Of even length, which the compiler turns into vectors.
using ChartLine = std::array<double, round_up(chart_side, 2)>;
using ChartPlane = std::array<ChartLine, chart_side>;
using ChartCube = std::array<ChartPlane, chart_side>;

void add_scaled(ChartLine& sum, const ChartLine& line, double factor) {
    ChartLine result;
    ZS_UNROLL
    for (std::size_t k = 0; k < sum.size(); ++k) result[k] = sum[k] + line[k] * factor;
    sum = result;
}

double magnitude_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0, [](double sum, double x) { return sum + std::abs(x); });
}

// Returns the magnitude of the terms above the degree, which become 0.
double cut_line(ChartLine& line, int degree) {
    const double dropped = magnitude_of(std::span(line).subspan(degree + 1));
    std::fill(line.begin() + degree + 1, line.end(), 0.0);
    return dropped;
}

// One power of a coordinate on an interval.
struct PowerSeries {
    ChartLine kept;
    double size, dropped;  // The magnitudes of all its terms, and of those that are not kept.
};

std::vector<PowerSeries> powers_on(double middle, double half, int degree) {
    std::vector<PowerSeries> powers;
    std::vector<double> series(degree + 2, 0.0);
    series[0] = 1;
    for (int power = 0; power <= degree; ++power) {
        PowerSeries own{{}, magnitude_of(series), magnitude_of(std::span(series).subspan(chart_side))};
        std::copy_n(series.begin(), chart_side, own.kept.begin());
        powers.push_back(own);
        std::vector<double> next(series.size(), 0.0);
        for (int k = 0; k <= power; ++k) {
            next[k] += middle * series[k];
            next[k + 1] += half / 2 * series[k];
            next[std::abs(k - 1)] += half / 2 * series[k];
        }
        series = std::move(next);
    }
    return powers;
}

// The coefficient of one power of y and z after the first step, and of one power of z after the second.
template <class Series>
struct Partial {
    Series series{};
    double size = 0;  // Of the series.
    double lost = 0;
};

Chart to_chart(const ChartCube& cube, double error) {
    constexpr int line = chart_side, plane = line * line;
    constexpr double growth = 2.42;  // The powers of T_k add up to at most this to the k in size.
    std::array<double, plane * line> terms{};
    double size = error, as_powers = 0;
    for (int order = chart_degree; order >= 0; --order) {
        double own = 0;
        for (int a = 0; a <= order; ++a) {
            for (int b = 0; a + b <= order; ++b)
                own += std::abs(terms[a * plane + b * line + order - a - b] = cube[a][b][order - a - b]);
        }
        size += own;
        as_powers = as_powers * growth + own;
    }
    for (const auto& [along, first, second] : {std::array{1, line, plane}, {line, plane, 1}, {plane, 1, line}}) {
        for (int i = 0; i < chart_side; ++i) {
            for (int j = 0; i + j < chart_side; ++j)
                baseline::chebyshev_to_powers(&terms[i * first + j * second], along, chart_degree - i - j);
        }
    }
    Chart chart{{}, (error + chart_rounding * as_powers) / size};
    double* next = chart.terms;
    for (int a = chart_degree; a >= 0; --a) {
        for (int b = chart_degree - a; b >= 0; --b) {
            for (int c = chart_degree - a - b; c >= 0; --c) *next++ = terms[a * plane + b * line + c] / size;
        }
    }
    return chart;
}

// Row k holds the Bernstein coefficients of s^k on [-1, 1], which are the means of products of k of its ends.
ChartPlane bernstein_rows() {
    ChartPlane rows{};
    for (int i = 0; i < chart_side; ++i) {
        std::array<double, chart_side> sums{1}, counts{1};
        for (int end = 0; end < chart_degree; ++end) {
            for (int k = end + 1; k > 0; --k) {
                sums[k] += end < i ? sums[k - 1] : -sums[k - 1];
                counts[k] += counts[k - 1];
            }
        }
        for (int k = 0; k < chart_side; ++k) rows[k][i] = sums[k] / counts[k];
    }
    return rows;
}

// A chart lies between its Bernstein coefficients. A hull of lower degree would keep nearly every box, as f is so
// steep.
bool may_vanish(const Chart& chart) {
    static const ChartPlane rows = bernstein_rows();
    ChartCube across{};  // By the power of x.
    const double* term = chart.terms;
    for (int a = chart_degree; a >= 0; --a) {
        for (int b = chart_degree - a; b >= 0; --b) {
            ChartLine line{};
            for (int c = chart_degree - a - b; c >= 0; --c) add_scaled(line, rows[c], *term++);
            for (int j = 0; j < chart_side; ++j) add_scaled(across[a][j], line, rows[b][j]);
        }
    }
    const double sign = std::end(chart.terms)[-1] < 0 ? -1 : 1;
    for (int i = 0; i < chart_side; ++i) {
        for (int j = 0; j < chart_side; ++j) {
            ChartLine line{};
            for (int a = 0; a < chart_side; ++a) add_scaled(line, across[a][j], sign * rows[a][i]);
            if (!std::all_of(line.begin(), line.begin() + chart_side, [&](double x) { return x > chart.error; }))
                return true;
        }
    }
    return false;
}

class Cartographer {
public:
    Cartographer(std::span<const PlainTerm> terms, const Affine& from_clip, bool is_ball)
        : terms_(terms), centre_(to_vec3(from_clip.offset)), is_ball_(is_ball) {
        for (const PlainTerm& term : terms)
            degree_ = std::max(degree_, term.powers[0] + term.powers[1] + term.powers[2]);
        // The highest power then changes by a factor of about 25 across an outer box, whatever the degree.
        side_ = divide_up(5 * degree_, 8);
        glm::dmat3 rows;
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 row = rows[axis] = to_vec3(from_clip.row[axis]);
            const double reach = is_ball ? glm::length(row) : glm::dot(glm::abs(row), Vec3{1});
            corner_[axis] = centre_[axis] - clip_margin * reach;
            edge_[axis] = 2 * clip_margin * reach / side_;
            for (int box = 0; box < side_; ++box)
                powers_[axis].push_back(
                    powers_on(corner_[axis] + (box + 0.5) * edge_[axis], edge_[axis] / 2 / chart_reach, degree_));
        }
        to_clip_ = glm::inverse(glm::transpose(rows));
    }

    Charting blank() const { return {side_, to_v3(corner_), to_v3(edge_)}; }

    // The boxes with this first index, whose charts are numbered from 0.
    Charting slab(int i, const geometry::Workers& workers) const {
        const int n = degree_ + 1;
        std::vector<Partial<ChartLine>> lines(std::size_t(n) * n);
        for (const auto& [powers, coefficient] : terms_) {
            const PowerSeries& x = powers_[0][i][powers[0]];
            Partial<ChartLine>& line = lines[powers[1] * n + powers[2]];
            add_scaled(line.series, x.kept, coefficient);
            line.lost += std::abs(coefficient) * (x.dropped + expansion_rounding * x.size);
        }
        for (Partial<ChartLine>& line : lines) line.size = magnitude_of(line.series);

        Charting slab = blank();
        for (int j = 0; j < side_; ++j) {
            workers.check();
            const std::vector<Partial<ChartPlane>> planes = in_row(lines, powers_[1][j]);
            for (int k = 0; k < side_; ++k)
                slab.boxes.push_back(meets_clip({i, j, k}) ? add_chart(planes, powers_[2][k], slab.charts)
                                                           : Atlas::uncharted);
        }
        return slab;
    }

private:
    bool meets_clip(const Vec3& box) const {
        const double distance = glm::length(to_clip_ * (corner_ + (box + 0.5) * edge_ - centre_));
        const auto reaches = [&](const Vec3& signs) {
            return distance - glm::length(to_clip_ * (signs * edge_)) / 2 < clip_margin;
        };
        return !is_ball_ ||
               std::ranges::any_of(std::array<Vec3, 4>{{{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}}}, reaches);
    }

    std::vector<Partial<ChartPlane>> in_row(const std::vector<Partial<ChartLine>>& lines,
                                            const std::vector<PowerSeries>& y) const {
        const int n = degree_ + 1;
        std::vector<Partial<ChartPlane>> planes(n);
        for (int c = 0; c < n; ++c) {
            Partial<ChartPlane>& plane = planes[c];
            for (int b = 0; b + c < n; ++b) {
                const Partial<ChartLine>& line = lines[b * n + c];
                for (int a = 0; a < chart_side; ++a) add_scaled(plane.series[a], y[b].kept, line.series[a]);
                plane.lost += line.lost * y[b].size + line.size * y[b].dropped;
            }
            for (int a = 0; a < chart_side; ++a) {
                plane.lost += cut_line(plane.series[a], chart_degree - a);
                plane.size += magnitude_of(plane.series[a]);
            }
        }
        return planes;
    }

    // Returns what Atlas::boxes holds for the box.
    static int add_chart(const std::vector<Partial<ChartPlane>>& planes, const std::vector<PowerSeries>& z,
                         std::vector<Chart>& charts) {
        double error = baseline::underflow_loss;
        for (std::size_t c = 0; c < planes.size(); ++c)
            error += planes[c].lost * z[c].size + planes[c].size * z[c].dropped;
        ChartCube cube{};
        for (int a = 0; a < chart_side; ++a) {
            for (int b = 0; a + b < chart_side; ++b) {
                ChartLine line{};
                for (std::size_t c = 0; c < planes.size(); ++c) add_scaled(line, z[c].kept, planes[c].series[a][b]);
                error += cut_line(line, chart_degree - a - b);
                cube[a][b] = line;
            }
        }
        const Chart chart = to_chart(cube, 1.01 * error);  // With room for the rounding of the bound itself.
        if (!may_vanish(chart)) return Atlas::empty;
        charts.push_back(chart);
        return static_cast<int>(charts.size()) - 1;
    }

    std::span<const PlainTerm> terms_;
    Vec3 centre_;
    bool is_ball_;
    int degree_ = chart_side;
    int side_ = 0;
    Vec3 corner_{}, edge_{};
    glm::dmat3 to_clip_{};
    std::array<std::vector<std::vector<PowerSeries>>, 3> powers_;  // [axis][box][power]
};

}  // namespace

Charting chart_polynomial(std::span<const PlainTerm> terms, const Affine& from_clip, bool is_ball,
                          const std::stop_token& stop) {
    const Cartographer cartographer(terms, from_clip, is_ball);
    Charting whole = cartographer.blank();
    std::vector<Charting> slabs(whole.side);
    geometry::Workers workers(stop);
    workers.for_each(slabs.size(), 1, [&](int i) { slabs[i] = cartographer.slab(i, workers); });
    for (Charting& slab : slabs) {
        const int first = static_cast<int>(whole.charts.size());
        for (const int box : slab.boxes) whole.boxes.push_back(box >= 0 ? first + box : box);
        whole.charts.insert(whole.charts.end(), slab.charts.begin(), slab.charts.end());
        slab = {};
    }
    return whole;
}

}  // namespace zeroset
