#include "tests/exact/random_scene.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <random>

namespace zeroset::exact {
namespace {

// Rolls that meet in one call are gathered in braces first, which fixes their order.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_{seed} {}

    int whole(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
    double real(double least, double most) { return least + (most - least) * std::ldexp(engine_() >> 11, -53); }
    bool percent(int chance) { return whole(1, 100) <= chance; }
    double magnitude(double least_exponent, double most_exponent) {
        return std::pow(10, real(least_exponent, most_exponent));
    }
    Vec3 in_cube() { return Vec3{real(-1, 1), real(-1, 1), real(-1, 1)}; }
    Vec3 direction() { return glm::normalize(in_cube()); }
    int one_of(std::initializer_list<int> choices) {
        return std::data(choices)[whole(0, static_cast<int>(choices.size()) - 1)];
    }

private:
    std::mt19937_64 engine_;
};

// Formulas are in u, v and w, in which they are of interest at about the size of the unit ball.
struct Formula {
    std::string kind;
    std::string text;
    bool singular_at_origin = false;
    bool separable = false;  // A sum of polynomials in one variable each, which stays short when multiplied out.
    bool long_text = false;  // Too many terms to expand about another point.
};

std::string term(Dice& dice, double size, int i, int j, int k) {
    const double coefficient = size * dice.real(0.1, 1);
    return fmt::format(" {} {:.3g}*u^{}*v^{}*w^{}", dice.percent(50) ? '+' : '-', coefficient, i, j, k);
}

// The weights make every degree matter alike on the unit sphere, so that the surface has many sheets.
std::string all_terms(Dice& dice, int lowest, int degree, bool weighted = true) {
    std::string text;
    for (int i = 0; i <= degree; ++i) {
        for (int j = 0; i + j <= degree; ++j) {
            for (int k = std::max(0, lowest - i - j); i + j + k <= degree; ++k) {
                double weight = std::tgamma(degree + 1);
                for (const int count : {i, j, k, degree - i - j - k}) weight /= std::tgamma(count + 1);
                text += term(dice, weighted ? std::sqrt(weight) : 1, i, j, k);
            }
        }
    }
    return "(" + text + ")";
}

std::string small_factor(Dice& dice, int most_degree) { return all_terms(dice, 0, dice.whole(1, most_degree)); }

Formula dense(Dice& dice) {
    if (dice.percent(6))
        return {.kind = "very dense", .text = all_terms(dice, 0, dice.whole(32, 64)), .long_text = true};
    return {"dense", small_factor(dice, dice.percent(20) ? 24 : 10)};
}

Formula charted(Dice& dice) {
    const int degree = dice.whole(31, 36);
    return {.kind = "very dense", .text = all_terms(dice, 0, degree, dice.percent(50)), .long_text = true};
}

Formula sparse(Dice& dice) {
    const int most = dice.percent(30) ? 64 : 16;
    std::string text = term(dice, 1, 0, 0, 0);
    for (int count = dice.whole(2, 8); count > 0; --count) {
        const int degree = count == 1 ? most : dice.whole(1, most);
        const int i = dice.whole(0, degree);
        const int j = dice.percent(30) ? 0 : dice.whole(0, degree - i);
        text += term(dice, 3, i, j, degree - i - j);
    }
    return {"sparse", text};
}

Formula chebyshev_sum(Dice& dice) {
    const int most = dice.one_of({8, 16, 32, 64});
    const std::array orders{most, dice.whole(most / 2, most), dice.whole(1, most)};
    // A whole constant gives it a lattice of nodes.
    const double constant = dice.percent(50) ? 1 : dice.real(-2, 2);
    return {.kind = "Chebyshev",
            .text = fmt::format("chebyshev({}, u) + chebyshev({}, v) + chebyshev({}, w) + ({:.3g})", orders[0],
                                orders[1], orders[2], constant),
            .separable = true};
}

Formula product(Dice& dice) {
    const bool planes = dice.percent(30);
    std::string text = "1";
    for (int count = dice.whole(2, planes ? 24 : 5); count > 0; --count) {
        text += "*" + small_factor(dice, planes ? 1 : 3);
    }
    return {"product", text};
}

Formula powers(Dice& dice) {
    if (dice.percent(15)) {
        const int exponent = dice.whole(8, 32);
        return {"high power", fmt::format("{}^{}", small_factor(dice, 2), exponent)};
    }
    std::string text = "1";
    for (int count = dice.whole(1, 3); count > 0; --count) {
        const int exponent = dice.whole(count == 1 ? 2 : 1, 4);
        text += fmt::format("*{}^{}", small_factor(dice, 3), exponent);
    }
    return {"powers", text};
}

Formula nearly_repeated(Dice& dice) {
    const std::array factors{small_factor(dice, 3), small_factor(dice, 2)};
    const int closeness = dice.whole(2, 9);
    if (dice.percent(50)) return {"close sheets", fmt::format("{0}*({0} - 1e-{1})", factors[0], closeness)};
    return {"near miss", fmt::format("({}^2 + 1e-{})*{}", factors[0], closeness, factors[1])};
}

Formula singular(Dice& dice) {
    if (dice.percent(30)) {
        const std::array exponents{dice.whole(2, 3), dice.whole(2, 5)};
        return {"cusp", fmt::format("u^2 - v^{} + w^{}", exponents[0], exponents[1]), true};
    }
    const int multiplicity = dice.one_of({2, 2, 3, 4});
    return {"singular", all_terms(dice, multiplicity, multiplicity + dice.whole(0, 4)), true};
}

// Sheets on which the gradient is tiny beside the higher derivatives.
Formula faint(Dice& dice) {
    const int power = dice.whole(2, 5);
    const std::array factors{small_factor(dice, power > 2 ? 2 : 3), dice.percent(50) ? "1" : small_factor(dice, 2)};
    // Multiplied out, a gradient much below 1e-60 is beyond 384 bits, and is reported as unsettled.
    const int digits = power * dice.whole(3, 56 / power);
    const int style = dice.whole(1, 100);
    if (style <= 45) return {"thin shell", fmt::format("{}^{} - 1e-{}*{}", factors[0], power, digits, factors[1])};
    if (style <= 65) {
        return {"thin stack", fmt::format("{0}^{1} - 1e-{2}*{0}*{3}", factors[0], power + 1, digits, factors[1])};
    }
    const std::array planes{all_terms(dice, 1, 1), all_terms(dice, 1, 1), all_terms(dice, 1, 1)};
    const int flatness = power + dice.whole(1, 7);
    return {"flat point", fmt::format("{0}^{3} - {1}^{4} - {2}^{4}", planes[0], planes[1], planes[2], power, flatness),
            true};
}

Formula random_formula(Dice& dice) {
    constexpr std::array makers{dense, sparse, chebyshev_sum, product, powers, nearly_repeated, singular, singular};
    return makers.at(dice.whole(0, makers.size() - 1))(dice);
}

// Where the formulas' unit ball lies in the scene.
struct Placement {
    Vec3 origin{0};
    double unit = 1;
};

Placement place(Dice& dice, Scene& scene, bool may_shift) {
    const int scale = dice.percent(35) ? dice.whole(-9, 9) : 0;
    const double reach = may_shift && dice.percent(35) ? dice.magnitude(1, 7) : 0;
    const Vec3 hundredths = glm::round(reach * dice.in_cube());
    Placement placement{.unit = std::pow(10.0, scale)};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string coordinate = fmt::format("{:.0f}e{}", hundredths[axis], scale - 2);
        placement.origin[axis] = std::stod(coordinate);
        scene.definitions[{"uvw"[axis]}] = {fmt::format("({} - ({}))/1e{}", "xyz"[axis], coordinate, scale)};
    }
    return placement;
}

void multiply_out(Scene& scene, bool separable) {
    constexpr int most_dense_degree = 16;
    const Polynomial expanded = build_model(scene).surfaces.front().whole.expanded;
    if (!separable && expanded.degree() > most_dense_degree) return;
    std::string text = "0";
    for (const Term& part : expanded.terms()) {
        text += fmt::format(" + ({})*x^{}*y^{}*z^{}", part.coefficient.to_string(), part.powers[0], part.powers[1],
                            part.powers[2]);
    }
    scene.surfaces.front().equation = {text};
    scene.title += ", multiplied out";
}

void choose_clip(Dice& dice, Scene& scene, const Placement& placement) {
    Clip& clip = scene.clip;
    clip.shape = dice.percent(25) ? Clip::Shape::box : Clip::Shape::sphere;
    clip.radius = placement.unit * dice.real(0.8, 2.5);
    clip.center = placement.origin;
    if (dice.percent(60)) clip.center += 0.3 * placement.unit * dice.in_cube();
    if (dice.percent(10)) clip.cut = CuttingPlane{dice.direction(), clip.radius * dice.real(-0.3, 0.5)};
    if (dice.percent(10)) clip.inequalities.push_back({small_factor(dice, 3) + " + 0.5"});
}

void choose_transform(Dice& dice, Scene& scene, const Placement& placement) {
    for (int column = 0; column < 3; ++column) scene.transform.matrix[column] += 0.3 * dice.in_cube();
    scene.transform.offset = placement.origin - scene.transform.matrix * placement.origin;
    scene.title += ", transformed";
}

// `height` is that of the view at the target.
void aim(Camera& camera, const Vec3& target, const Vec3& from, double height) {
    camera.target = target;
    camera.position = target + from;
    camera.height = height;
    camera.fov = glm::degrees(2 * std::atan(height / 2 / glm::length(from)));
}

void zoom_in(Dice& dice, RandomCase& made, const Placement& placement) {
    const double radius = made.scene.clip.radius;
    const bool from_afar = dice.percent(25);
    // The viewer stops before a pixel spans 1,000 units in the last place of the camera's coordinates.
    const double coordinates = glm::length(placement.origin) + (from_afar ? 4 * radius : 0);
    const double least_height = 1000 * std::numeric_limits<double>::epsilon() * coordinates * made.size.height;
    const double zoom = dice.percent(30) ? 1e9 : dice.magnitude(1, 9);
    const double height = std::max(2 * radius / zoom, least_height);
    const double distance = from_afar ? 4 * radius : height * dice.real(1, 4);
    const Vec3 target = placement.origin + 0.2 * height * dice.in_cube();
    aim(made.scene.camera, target, distance * dice.direction(), height);
    made.scene.title += fmt::format(", zoomed {:.0e} times", 2 * radius / height);
}

void view_whole(Dice& dice, Scene& scene) {
    const double radius = scene.clip.radius;
    const int style = dice.whole(1, 100);
    const Vec3 target = scene.clip.center + 0.2 * radius * dice.in_cube();
    const Vec3 direction = dice.direction();
    const double height = radius * dice.real(1, 2.6);
    if (style <= 20) {
        aim(scene.camera, target, radius * dice.real(0.4, 0.7) * direction, height);
        scene.title += ", from inside";
    } else if (style <= 40) {
        aim(scene.camera, target, radius * dice.magnitude(2, 8) * direction, height);
        scene.title += ", from afar";
    } else if (style <= 50) {
        Vec3 from{0};
        from[dice.whole(0, 2)] = 4 * radius;
        aim(scene.camera, scene.clip.center, from, height);
        scene.camera.up = from.z == 0 ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
        scene.title += ", along an axis";
    } else {
        aim(scene.camera, target, radius * dice.real(1.5, 6) * direction, height);
    }
}

Size random_size(Dice& dice) {
    if (dice.percent(10)) return {dice.one_of({1, 2, 7, 130}), dice.one_of({1, 3, 9, 70})};
    const int most = dice.percent(15) ? 400 : 120;
    return {dice.whole(20, most), dice.whole(20, most * 3 / 4)};
}

// For scenes in which every ray may need 384 bits.
Size small_size(Dice& dice) { return {dice.whole(10, 24), dice.whole(8, 18)}; }

Tuning random_tuning(Dice& dice) {
    Tuning tuning;
    if (dice.percent(30)) {
        tuning.block_width = dice.one_of({1, 3, 8, 16, 31, 32, 64});
        tuning.block_height = dice.one_of({1, 2, 4, 5, 8, 16});
    }
    if (dice.percent(30)) tuning.tile_size = tile_sizes.at(dice.whole(0, tile_sizes.size() - 1));
    if (dice.percent(25)) tuning.working_degree = dice.whole(1, max_working_degree);
    return tuning;
}

RandomCase make_case(std::uint64_t seed, Formula (*make_formula)(Dice&), Size (*make_size)(Dice&)) {
    Dice dice{seed};
    RandomCase made{{}, make_size(dice), random_tuning(dice)};
    Scene& scene = made.scene;
    const Formula formula = make_formula(dice);
    const Placement placement = place(dice, scene, !formula.long_text);
    const int scale = dice.percent(30) ? dice.whole(-300, 300) : 0;
    scene.title = formula.kind;
    scene.surfaces.push_back({.equation = {fmt::format("1e{}*({})", scale, formula.text)}});
    if (dice.percent(35)) multiply_out(scene, formula.separable);
    if (dice.percent(10)) scene.surfaces.push_back({.equation = {small_factor(dice, 4)}});

    choose_clip(dice, scene, placement);
    if (dice.percent(35)) scene.camera.projection = Camera::Projection::orthographic;
    if (dice.percent(30)) scene.camera.up = dice.direction();
    scene.camera.fit_shorter_side = dice.percent(5);
    scene.camera.centers_on_edge = dice.percent(5);
    if (formula.singular_at_origin && dice.percent(80)) {
        zoom_in(dice, made, placement);
    } else {
        if (dice.percent(10)) choose_transform(dice, scene, placement);
        view_whole(dice, scene);
    }
    return made;
}

}  // namespace

RandomCase random_case(std::uint64_t seed) { return make_case(seed, random_formula, random_size); }
RandomCase faint_case(std::uint64_t seed) { return make_case(seed, faint, small_size); }
RandomCase charted_case(std::uint64_t seed) { return make_case(seed, charted, random_size); }

Scene dense_scene(int degree, bool weighted) {
    Dice dice{1};
    Scene scene;
    scene.definitions = {{"u", {"x"}}, {"v", {"y"}}, {"w", {"z"}}};
    scene.surfaces.push_back({.equation = {all_terms(dice, 0, degree, weighted)}});
    return scene;
}

}  // namespace zeroset::exact
