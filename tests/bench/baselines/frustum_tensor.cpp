#include "tests/bench/baselines/frustum_tensor.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/exact/rays.hpp"

namespace zeroset::bench {
namespace {

using Kind = Expression::Kind;

// A polynomial in v (down), u (across) and w (depth), each from -1 to 1, with `order` coefficients along each.
struct Cube {
    explicit Cube(int cube_order) : order{cube_order}, entries(static_cast<std::size_t>(order) * order * order) {}
    double* line(int j, int i) { return &entries[(j * order + i) * order]; }
    const double* line(int j, int i) const { return &entries[(j * order + i) * order]; }

    int order;
    std::vector<double> entries;
};

// Adds weight * v^j u^i w^k * part. A polynomial in x, y and z has no terms whose powers of u and v pass its degree.
void add_shifted(Cube& sum, const Cube& part, double weight, int j, int i, int k) {
    for (int v = 0; v < part.order; ++v) {
        for (int u = 0; u + v < part.order; ++u) {
            const double* from = part.line(v, u);
            double* to = sum.line(j + v, i + u) + k;
            for (int w = 0; w < part.order; ++w) to[w] += weight * from[w];
        }
    }
}

Cube combine(Kind kind, const Cube& a, const Cube& b) {
    if (kind != Kind::multiply) {
        Cube sum{std::max(a.order, b.order)};
        add_shifted(sum, a, 1, 0, 0, 0);
        add_shifted(sum, b, kind == Kind::add ? 1 : -1, 0, 0, 0);
        return sum;
    }
    if (a.order > b.order) return combine(kind, b, a);
    Cube product{a.order + b.order - 1};
    for (int j = 0; j < a.order; ++j) {
        for (int i = 0; i + j < a.order; ++i) {
            for (int k = 0; k < a.order; ++k) add_shifted(product, b, a.line(j, i)[k], j, i, k);
        }
    }
    return product;
}

Cube coordinate(int axis, const Scene& scene, const exact::View& view, Size size, const FrustumTensor& frustum) {
    const auto mapped = [&](const exact::WideVector& vector) { return (scene.transform.matrix * Vec3{vector})[axis]; };
    const std::array<double, 2> depth{(double{frustum.far} + frustum.near) / 2,
                                      (double{frustum.far} - frustum.near) / 2};
    Cube cube{2};
    for (int k = 0; k < 2; ++k) {
        const double spread = view.perspective ? depth[k] : 1 - k;
        cube.line(0, 0)[k] = mapped(view.forward) * depth[k];
        cube.line(0, 1)[k] = mapped(view.across) * spread * size.width / 2;
        cube.line(1, 0)[k] = mapped(view.down) * spread * size.height / 2;
    }
    cube.line(0, 0)[0] += mapped(view.position) + scene.transform.offset[axis];
    return cube;
}

double binomial(int n, int k) {
    double result = 1;
    for (int i = 1; i <= k; ++i) result = result * (n - k + i) / i;
    return result;
}

// Bernstein coefficient i of t^p on [-1, 1], at [i * order + p], is the coefficient of s^p in
// (1 + s)^i (1 - s)^(degree - i), over binomial(degree, p).
std::vector<double> conversion_matrix(int order) {
    std::vector<double> matrix(static_cast<std::size_t>(order) * order);
    for (int i = 0; i < order; ++i) {
        double* row = &matrix[i * order];
        row[0] = 1;
        for (int factor = 0; factor + 1 < order; ++factor) {
            for (int p = factor + 1; p > 0; --p) row[p] += factor < i ? row[p - 1] : -row[p - 1];
        }
        for (int p = 0; p < order; ++p) row[p] /= binomial(order - 1, p);
    }
    return matrix;
}

// Converts along the last index and moves it to the front, so that three calls convert all and restore their order.
Cube convert_and_rotate(const Cube& cube, const std::vector<double>& matrix, int order) {
    Cube result{order};
    const int used = std::min(order, cube.order);  // Terms of the written form that cancel may lie beyond.
    for (int j = 0; j < used; ++j) {
        for (int i = 0; i < used; ++i) {
            for (int k = 0; k < order; ++k) {
                double sum = 0;
                for (int p = 0; p < used; ++p) sum += matrix[k * order + p] * cube.line(j, i)[p];
                result.line(k, j)[i] = sum;
            }
        }
    }
    return result;
}

std::vector<float> to_texels(const Cube& cube) {
    const int order = cube.order;
    double greatest = std::numeric_limits<double>::min();
    for (const double entry : cube.entries) greatest = std::max(greatest, std::abs(entry));
    std::vector<float> texels(static_cast<std::size_t>((order + 3) / 4) * order * order * 4);
    for (int j = 0; j < order; ++j) {
        for (int i = 0; i < order; ++i) {
            for (int k = 0; k < order; ++k) {
                texels[((k / 4 * order + j) * order + i) * 4 + k % 4] =
                    static_cast<float>(cube.line(j, i)[k] / greatest);
            }
        }
    }
    return texels;
}

}  // namespace

FrustumTensor frustum_tensor(const Expression& formula, int degree, const Scene& scene, Size size) {
    const exact::View view{scene.camera, size};
    const double middle = glm::dot(scene.clip.center - scene.camera.position, Vec3{view.forward});
    const double reach = scene.clip.radius * (scene.clip.shape == Clip::Shape::box ? std::numbers::sqrt3 : 1);
    FrustumTensor tensor{{}, static_cast<float>(std::max(0.0, middle - reach)), static_cast<float>(middle + reach)};

    std::vector<Cube> values;
    values.reserve(formula.nodes.size());
    for (const Expression::Node& node : formula.nodes) {
        if (node.kind == Kind::variable) {
            values.push_back(coordinate(node.index, scene, view, size, tensor));
        } else if (node.kind == Kind::constant) {
            values.emplace_back(1).entries[0] = node.value.to_double();
        } else {
            values.push_back(combine(node.kind, values[node.left], values[node.right]));
        }
    }
    const std::vector<double> matrix = conversion_matrix(degree + 1);
    for (int axis = 0; axis < 3; ++axis) values.back() = convert_and_rotate(values.back(), matrix, degree + 1);
    tensor.texels = to_texels(values.back());
    return tensor;
}

std::vector<float> pixel_basis(int degree, int pixels) {
    std::vector<float> basis;
    for (int i = 0; i <= degree; ++i) {
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const double s = (pixel + 0.5) / pixels;
            basis.push_back(static_cast<float>(binomial(degree, i) * std::pow(s, i) * std::pow(1 - s, degree - i)));
        }
    }
    return basis;
}

}  // namespace zeroset::bench
