#pragma once

#include "kernels/frustum/doubts/sighting.hpp"

// Step 6 for a sheet that has an Atlas in place of cells: the ray walks through its boxes and searches their charts.
// In:  a Doubt, as every pixel that sees the clip region is.
// Out: as for a Sighting.
namespace zeroset::ZS_TARGET {

static_assert(chart_degree == max_brick_degree, "a chart along a ray is a LongPiece");

ZS_INLINE Doubles chart_value(const Chart& chart, const Ray<double>& chord, const Doubles& s) {
    const Doubles x = s * chord.direction.x + chord.origin.x;
    const Doubles y = s * chord.direction.y + chord.origin.y;
    const Doubles z = s * chord.direction.z + chord.origin.z;
    const double* term = chart.terms;
    Doubles in_x(0.0);
    ZS_NO_UNROLL
    for (int rest = 0; rest <= chart_degree; ++rest) {
        Doubles in_y(0.0);
        ZS_NO_UNROLL
        for (int length = 0; length <= rest; ++length) {
            Doubles in_z(*term++);
            ZS_BATCH_LOADS
            for (int c = 0; c < length; ++c) in_z = in_z * z + Doubles(*term++);
            in_y = in_y * y + in_z;
        }
        in_x = in_x * x + in_y;
    }
    return in_x;
}

ZS_INLINE V3d chart_gradient(const Chart& chart, const V3d& point) {
    const double* term = chart.terms;
    double in_x = 0;
    V3d gradient{0, 0, 0};
    ZS_NO_UNROLL
    for (int rest = 0; rest <= chart_degree; ++rest) {
        double in_y = 0, by_y = 0, by_z = 0;
        ZS_NO_UNROLL
        for (int length = 0; length <= rest; ++length) {
            double in_z = *term++, slope = 0;
            ZS_BATCH_LOADS
            for (int c = 0; c < length; ++c) {
                slope = slope * point.z + in_z;
                in_z = in_z * point.z + *term++;
            }
            by_z = by_z * point.y + slope;
            by_y = by_y * point.y + in_y;
            in_y = in_y * point.y + in_z;
        }
        gradient = gradient * point.x + V3d{in_x, by_y, by_z};
        in_x = in_x * point.x + in_y;
    }
    return gradient;
}

// `chord` is in the chart's coordinates, and within them for parameters from -1 to 1.
ZS_INLINE LongPiece along_chord(const ChebyshevTables& tables, const Chart& chart, const Ray<double>& chord) {
    constexpr int nodes = chart_degree + 1;
    alignas(64) double values[round_up(nodes, widest_pack)];
    ZS_NO_UNROLL
    for (int i = 0; i < nodes; i += double_lanes) {
        const Doubles s = load_lanes<Doubles>(tables.nodes(nodes) + i) * 2.0 - 1.0;
        store_lanes(values + i, chart_value(chart, chord, s));
    }
    const auto coefficient = [&](int k) {
        double sum = 0;
        ZS_UNROLL
        for (int i = 0; i < nodes; ++i) sum += tables.weights(nodes)[i * tables.pitch + k] * values[i];
        return sum;
    };
    return {coefficient, chart.error};
}

// Returns whether it is right. As in a brick, the slope of what the chart leaves out is taken from its size and degree.
ZS_INLINE bool chart_normal(const Atlas& atlas, const Chart& chart, const Ray<double>& chord,
                            const LongPiece::Stop& stop, V3f& normal) {
    V3d gradient{}, change{};
    ZS_NO_UNROLL
    for (int end = 1; end >= 0; --end) {
        change = gradient;
        gradient = atlas.to_boxes.transposed(chart_gradient(chart, chord.at(stop.at + end * stop.uncertainty)));
    }
    change = change - gradient;
    const V3d place = chord.at(stop.at);
    const auto lost_along = [&](const V3d& row, double at) {
        return sqrt(static_cast<float>(dot(row, row)) * squared_slope_growth(static_cast<float>(at)));
    };
    const V3d* rows = atlas.to_boxes.row;
    const double lost = chart.error * (chart_degree + 1) *
                        (lost_along(rows[0], place.x) + lost_along(rows[1], place.y) + lost_along(rows[2], place.z));
    const double size = sqrt(dot(gradient, gradient));
    normal = (gradient * (1 / size)).as<float>();
    return sqrt(dot(change, change)) + lost < normal_tolerance * size;
}

// The boxes of an atlas along a ray, from front to back.
class BoxWalk {
public:
    ZS_INLINE BoxWalk(const Atlas& atlas, const Ray<double>& ray, double from)
        : atlas_(atlas), line_{atlas.to_boxes(ray.origin), atlas.to_boxes.linear(ray.direction)}, enters_(from) {
        const auto inverse = [](double rate) { return abs(rate) > 1e-200 ? 1 / rate : 1e200; };
        per_box_ = {inverse(line_.direction.x), inverse(line_.direction.y), inverse(line_.direction.z)};
        const V3d start = line_.at(from);
        middle_ = {std::floor(start.x) + 0.5, std::floor(start.y) + 0.5, std::floor(start.z) + 0.5};
    }

    ZS_INLINE double enters() const { return enters_; }

    ZS_INLINE int content() const {
        const int side = atlas_.side;
        const auto holds = [&](double place) { return place > 0 && place < side; };
        if (!holds(middle_.x) || !holds(middle_.y) || !holds(middle_.z)) return Atlas::uncharted;
        const V3<int> box = middle_.as<int>();
        return atlas_.boxes[(box.x * side + box.y) * side + box.z];
    }

    ZS_INLINE Passage passage() const {
        const V3d near = walls(-chart_half), far = walls(chart_half);
        const double first = larger(larger(near.x, near.y), near.z), last = least(far);
        return {(first + last) / 2, (last - first) / 2, enters_, least(walls(0.5))};
    }

    ZS_INLINE Ray<double> chord(const Passage& passage) const {
        return {(line_.at(passage.middle) - middle_) * (1 / chart_half), line_.direction * (passage.half / chart_half)};
    }

    ZS_INLINE void next() {
        const V3d far = walls(0.5);
        enters_ = least(far);
        const auto step = [&](double wall, double per_box) { return wall > enters_ ? 0.0 : per_box > 0 ? 1.0 : -1.0; };
        middle_ = middle_ + V3d{step(far.x, per_box_.x), step(far.y, per_box_.y), step(far.z, per_box_.z)};
    }

private:
    static constexpr double chart_half = 0.5 / chart_reach;

    static ZS_INLINE double least(const V3d& v) { return smaller(smaller(v.x, v.y), v.z); }

    // The depths at which the ray is this far beyond the box's middle, along each axis.
    ZS_INLINE V3d walls(double beyond) const {
        return (middle_ - line_.origin) * per_box_ + V3d{abs(per_box_.x), abs(per_box_.y), abs(per_box_.z)} * beyond;
    }

    const Atlas& atlas_;
    Ray<double> line_;
    V3d per_box_{};
    V3d middle_{};
    double enters_;
};

ZS_INLINE void look_at_charts(const ChebyshevTables& tables, const Canvas& canvas, const Casting& casting,
                              const Doubt& doubt) {
    const PixelRect& area = canvas.port.area;
    const int x = area.x + doubt.pixel % area.width;
    const int y = area.y + doubt.pixel / area.width;
    const Atlas& atlas = casting.atlas;
    Sighting sighting(canvas.port, doubt);
    const Ray<double> ray = sighting.aim(x, y);
    BoxWalk walk(atlas, ray, sighting.clear_to());
    const auto is_inside = [&] { return walk.enters() < sighting.leaves_clip_at(); };
    for (;; walk.next()) {
        // In a loop of its own, so that a warp's rays reach their charts together.
        while (is_inside() && walk.content() == Atlas::empty) walk.next();
        if (!is_inside()) break;
        if (walk.content() == Atlas::uncharted) {
            sighting.give_up();
            break;
        }
        const Chart& chart = atlas.charts[walk.content()];
        const Passage passage = walk.passage();
        const Ray<double> chord = walk.chord(passage);
        const auto find_normal = [&](const LongPiece::Stop& stop, double /*pixel*/, V3f& normal) {
            return chart_normal(atlas, chart, chord, stop, normal);
        };
        if (sighting.stops_in(along_chord(tables, chart, chord), passage, find_normal)) break;
    }
    sighting.write(canvas, casting.lists, x, y);
}

}  // namespace zeroset::ZS_TARGET
