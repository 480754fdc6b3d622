// Statements, functions and plotting commands.
#include <fmt/format.h>

#include "app/algebra/limits.hpp"
#include "tests/algebra/reading_support.hpp"

namespace zeroset {
namespace {

const std::string sage_ranges = ", (x,-2,2), (y,-2,2), (z,-2,2)";
const std::string ranges = ", {x,-2,2}, {y,-2,2}, {z,-2,2}";

std::string box_of(std::string_view text, const Environment& environment = {}) {
    const std::optional<PlotBox> box = parse_surface(text, environment).box;
    std::string ends;
    for (int axis = 0; box && axis < 3; ++axis)
        ends += box->low[axis].to_string() + ".." + box->high[axis].to_string() + " ";
    return ends;
}

TEST(Statements, DefineNames) {
    expect_surfaces({
        {"lo, hi = -5, 5; x - lo*y - hi", "x + 5*y - 5"},
        {"a = b = 2; (c, d) = (3, 4); a, c = c, a; a x + b y + c z + d", "3*x + 2*y + 2*z + 4"},
        {"double a = 1, b = 2; a += 2; a x + b", "3*x + 2"},
        {"a: 2$ b <- 3; c := 4: a x + b y + c", "2*x + 3*y + 4"},
        {"s = sqrt(4)\n(x - s)^2", "x^2 - 4*x + 4"},
        {"q = (x + y)\n(q - 1) z", "x*z + y*z - z"},
        {"s = 2\n-x + s", "-x + 2"},
        {"    a = 1\n    unused = 2\n    x - a", "x - 1"},
        {"f = (x - 1)\n(x + 1)", "x^2 - 1"},
        {"h := x - y\n  z:", "-y*z + x"},
        {"h := 2\n  x - y:", "2*x - y"},
        {"  a: 2\n  b: 3\n  a x - b", "2*x - 3"},
        {"f = x^2\nf = f - z", "x^2 - z"},
        {"r = x^2\nr = r^2 + z", "-x^4 + x^2 - z"},
        {"f = x - a; a = 3; f", "x - 3"},
        {"colours = maps.rainbow(3); x", "x"},
        {"With[{a = 2}, x^a - y]", "x^2 - y"},
    });
    std::string chain = "t0 = x;";
    for (int i = 1; i <= 3 * max_nesting; ++i)
        chain += "t" + std::to_string(i) + " = t" + std::to_string(i - 1) + " + 1;";
    expect_surfaces({{chain + "t3000", "x + 3000"}});
}

TEST(Statements, DefineFunctions) {
    for (const char* text : {
             "def blob(x, y, z): return x**2 - y*z",
             "def f(a: float, b, c, n=2) -> float:\n    \"\"\"A cone (or so.\"\"\"\n    q = a**n\n    return q - b*c",
             ">>> def sq(t):\n...     return t*t\n>>> sq(x) - y*z",
             "g <- function(x, y, z) x^2 - y*z",
             "g <- function(x, y, z) {\n  a <- 2\n  return(x^a - y*z)\n}",
             "real g(real x, real y, real z) { return x^2 - y*z; }",
             "float f(float x, float y, float z)\n{\n  float q = x*x;\n  return q - y*z;\n}",
             "function v = f(x, y, z)\n  q = x.^2;\n  v = q - y.*z;\nend",
             "const f = (x, y, z) => Math.pow(x, 2) - y*z;",
             "f := proc(x, y, z) local a; a := 2; x^a - y*z end proc:",
             "f[u_, v_] := u v\nf[x, x] == f[y, z]",
             "g(x,y,z) = x^2; h(x,y,z) = y*z; g - h",
             "g(x,y,z) = z^2 - x y; g(z, y, x) = 0",
             "def f(p): return x^2 - k*y*z\nk = 1\nf(0)",
             "def f(x, y, z):\n    x = x*x\n    y, z = z, -y\n    x += y*z\n    return x",
             "f := proc(x, y, z) x^2 = y*z end proc:",
             "fn f(x: f64, y: f64, z: f64) -> f64 { x*x - y*z }",
             "float f(float x, float y, float z) { return powf(x, 2.0f) - sqrtf(1.f)*y*z; }",
             "lambda x: x[0]**2 - x[1]*x[2]",
         }) {
        EXPECT_EQ(surface_of(text), "x^2 - y*z") << text;
    }
}

TEST(Statements, Substitute) {
    expect_surfaces({
        {"f = a x + b; (f /. {a -> 2, b -> 3}) == y", "2*x - y + 3"},
        {R"(x + \[Phi] y /. \[Phi] -> a /. a -> 5)", "x + 5*y"},
        {"f = x*y - z*w\nf.subs(w=1-x)", "x*y + x*z - z"},
        {"(a*x + b).subs({a: 2}).subs(b, 1/2)", "2*x + 0.5"},
        {"ring r = 0, (x,y,z,w), dp; poly f = x2-w2; plot(subst(f, w, 2));", "x^2 - 4"},
        {"alias(a = RootOf(_Z^3 - 8)): f := a*x;", "2*x"},
    });
    expect_refused({
        {"f = x + y; f.subs(x=1)", "the coordinate 'x'"},
        {"ContourPlot3D[p - q /. p -> 1, {p, 0, 1}, {q, 0, 1}, {s, 0, 1}]", "the coordinate 'p'"},
        {"f = x - a; {f /. a -> 1, f /. a -> 2}", "another value"},
        {"a = 3; x - a /. a -> 1", "another value"},
        {"x - a /. rules", "this substitution"},
    });
}

TEST(Statements, NameTheCoordinates) {
    expect_surfaces({
        {"X1 X2 - X_3", "x*y - z"},
        {"Subscript[x, 1] Subscript[x, 2] - Subscript[x, 3]", "x*y - z"},
        {"x1^2*x3 - x2^2 + 2", "x^2*z - y^2 + 2"},
        {"x_1 x_2 - x_{3}", "x*y - z"},
        {"x0 + 2 x1 + 3 x2", "x + 2*y + 3*z"},
        {"ring r = 0, (x(1..3)), dp; poly f = x(1)^2 - x(3);", "x^2 - z"},
        {"ring r = 0, (a,b,c), dp; poly f = a2b-c3; plot(f);", "x^2*y - z^3"},
        {"R.<u,v,t> = QQ[]\nu - v*t", "-y*z + x"},
        {"x2 + x3", "x^3 + x^2"},
        {"f = p q; ContourPlot3D[f == s^3, {p, -2, 2}, {q, -2, 2}, {s, 0, 2}]", "-z^3 + x*y"},
        {"ContourPlot3D[α β == γ, {α, -2, 2}, {β, -2, 2}, {γ, 0, 2}]", "x*y - z"},
        {"implicitplot3d(alpha*n1 = t, alpha = 0..1, n1 = 0..1, t = 0..1)", "x*y - z"},
        {"ContourPlot3D[x == y^2, {y, -2, 2}, {x, -2, 2}, {z, 0, 2}]", "-y^2 + x"},
    });
    expect_surfaces({{"x1 x2 - x3", "-x^3 + 5*x^2"}}, {{{"x1", 5}}, {}});
}

TEST(Statements, WhatCannotBeReadIsNamed) {
    const std::initializer_list<Example> examples{
        {"def f(x, y, z):\n    if x > 0:\n        return x\n    return y", "'if'"},
        {"for i in range(3): x", "'for'"},
        {"[x, y, z] = meshgrid(1:3); x + y", "'meshgrid'"},
        {"mlab.contour3d(x, y, z)", "'mlab.contour3d'"},
        {"f = x; f.diff(x)", "'.diff'"},
        {"ring r = (0,a), (x,y,z), dp; minpoly = a2-5; poly f = x-a;", "'minpoly'"},
        {R"(x \[Element] y)", "'Element'"},
        {"f(x, y, z) + 1", "unknown function 'f'"},
        {"sphere { <0, 0, 0>, 1 }", "'sphere'"},
        {"difference { Thing }", "'difference'"},
        {"def f(p):\n    x, y, z = p\n    return x", "cannot assign to a coordinate"},
        {"surface = x; draw_surface;", "'draw_surface'"},
        {"sub f(x, y, z) x + y", "unknown function 'f'"},
        {"g[{a_, b_}] := a b; ContourPlot3D[g[{x, y}]" + ranges + "]", "starts with 'g'"},
        {R"(ContourPlot3D[x, {x, y, z} \[Element] Ball[]])", "'Element'"},
        {"frobnicate all; x", "'frobnicate'"},
        {"g(x, y) = x y; g(x)", "'g' takes 2 arguments"},
        {"a = b; b = a; x - a", "refers to itself"},
        {"a = 1; g(t) = a t; a = 2; g(x)", "'a' changes after"},
        {"a, b = 1, 2, 3; x", "2 names"},
    };
    expect_refused(examples);
    for (const Example& example : examples)
        EXPECT_EQ(surface_of(example.typed).find("--set"), std::string::npos) << example.typed;
}

TEST(Statements, TooMuchIsRefused) {
    std::string doubling = "g0(t) = t;";
    std::string plots = "p0 = Graphics();";
    for (int i = 1; i <= 60; ++i) {
        doubling += fmt::format("g{0}(t) = g{1}(g{1}(t));", i, i - 1);
        plots += fmt::format("p{0} = p{1} + p{1};", i, i - 1);
    }
    expect_refused({
        {doubling + "g60(x)", "too often"},
        {plots + "show(p60)", "too many"},
        {repeated("lambda x: ", 1000) + "x", "too deep"},
        {"{" + repeated("x, ", max_branches) + "y}", "more than 64 surfaces"},
    });
}

TEST(Plots, OptionsThatChangeTheSetAreHonoured) {
    expect_surfaces({
        {"implicit_plot3d(x*y" + sage_ranges + ", contour=5, color='#fab', plot_points=60).show(viewer='tachyon')",
         "x*y - 5"},
        {"implicit_plot3d(x" + sage_ranges + ", contour=[1, 2], region=lambda a, b, c: c > 0)", "x - 1 | z; x - 2 | z"},
        {"ContourPlot3D[x y" + ranges + R"(, Contours -> {2}, Mesh -> None, PlotLabel -> "a, (b"])", "x*y - 2"},
        {"ContourPlot3D[x == y" + ranges + ", RegionFunction -> Function[{x, y, z, f}, x y < 1 && z > 0]]",
         "x - y | z | -x*y + 1"},
        {"ContourPlot3D[x == \\[Pi]" + ranges + ", RegionFunction -> (#2 < 0 || #3 < 0 &)]",
         "x - 3.14159 | -y; x - 3.14159 | y | -z"},
        {"Show[ContourPlot3D[x" + ranges + "], PlotRange -> {All, {0, 1}, All}]", "x | -y^2 + y"},
        {"with(plots): implicitplot3d(x = z, x = 0..1, y = -x..x, z = 0..2, axes = boxed):",
         "x - z | -x^2 + x | x^2 - y^2 | -z^2 + 2*z"},
        {"Plot3D[u v, {u, -1, 1}, {v, 0, 1}]", "-x*y + z | -x^2 + 1 | -y^2 + y"},
        {"load(draw)$ draw3d(enhanced3d = true, implicit(x^2 = y, x,-3,3, y,-3,3, z,-3,3), view = [60, 30])$",
         "x^2 - y"},
        {"ring s = 0,(x,y,z),dp; poly h = x3-2; plotRot(h);", "x^3 - 2"},
        {"f = @(x,y,z) x - y;\nfimplicit3(f, 'r', 'EdgeColor', 'none')\naxis equal\nxlabel('x')", "x - y"},
        {"a = fimplicit3(@(x,y,z) x); hold on\nb = fimplicit3(@(x,y,z) y);\nb.EdgeColor = 'none';", "x; y"},
        {"ring s = 0,(x,y,z),dp; plotRotatedList(list(x, y2-1), list(x,y,z));", "x; y^2 - 1"},
        {"ContourPlot3D[x \\[Equal] 0" + ranges + ", Contours -> {0}, RegionFunction -> (Norm[{#2, #3}] < 1 &)]",
         "x | -y^2 - z^2 + 1"},
        {"implicit_plot3d(x" + sage_ranges + ").add_condition(lambda a, b, c: b < 1).show()", "x | -y + 1"},
        {"kill(all)$ draw3d(implicit(x = y, x,-3,3, y,-3,3, z,-3,3))$", "x - y"},
        {"ring s = 0,(x,y,z),dp; plotRotated(x3-2, list(x,y,z), 2); quit;", "x^3 - 2"},
        {"plot x = y for 0 < z", "x - y | z"},
        {"p = implicit_plot3d(x" + sage_ranges + ")\np.show()\np.save('p.png')", "x"},
    });
}

TEST(Plots, OrElseRefused) {
    expect_refused({
        {"ContourPlot3D[x" + ranges + ", Contours -> 3]", "'Contours'"},
        {"ContourPlot3D[x" + ranges + R"(, ScalingFunctions -> "Log"])", "'ScalingFunctions'"},
        {"implicitplot3d(r = 1, r = 0..2, t = 0..1, p = 0..1, coords = spherical);", "'coords'"},
        {"implicit_plot3d(x" + sage_ranges + ").translate(1, 0, 0)", "'translate'"},
        {"implicit_plot3d(x" + sage_ranges + ").show(zmin=0)", "'zmin'"},
        {"implicit_plot3d(x" + sage_ranges + ") + sphere()", "'sphere'"},
        {"implicit_plot3d(x" + sage_ranges + ", 5)", "'5'"},
        {"implicit_plot3d(x" + sage_ranges + ", region=lambda x, y, z: z)", "expected an inequality"},
        {"fimplicit3(@(x,y,z) x); axis([0 1 0 1 0 1])", "'axis'"},
        {"ContourPlot3D[x == s, {p, 0, 1}, {q, 0, 1}, {s, 0, 1}]", "'x' has no range"},
        {"plot3d([u, v, u*v], u = 0..1, v = 0..1)", "parametric"},
        {"Poly(x**2 - 3, x, modulus=2)", "'modulus'"},
        {"quadric { <1,1,1>, <0,0,0>, <0,0,0>, -1 scale 2 }", "'scale'"},
        {"plot(x^2, (x, -1, 1))", "three coordinates"},
        {"ContourPlot3D[x == 1" + ranges + ", Contours -> {2}]", "beside an equation"},
        {"ContourPlot3D[x" + ranges + ", PlotRange -> {0, 1}]", "'PlotRange'"},
        {"implicit_plot3d(x" + sage_ranges + ", contours=[1])", "'contours'"},
        {"object { isosurface { function { x } } rotate y*30 }", "'rotate'"},
        {"cubic { <1, 2, 3> }", "20 coefficients"},
    });
}

TEST(Plots, RangesGiveABox) {
    for (const char* text : {
             "implicit_plot3d(x, (x, -1, 1), (y, 0, 1/2), (z, -3, a))",
             "implicit_plot3d(x, (-1, 1), (0, 0.5), (-3, 2))",
             "implicit_plot3d(x, xrange=(-1, 1), yrange=(0, 0.5), zrange=(-3, 2))",
             "r = (y, 0, 0.5); implicit_plot3d(x, (z, 2, -3), r, (x, -1, 1))",
             "ContourPlot3D[p, {p, -1, 1}, {q, 0, 1/2}, {s, -3, 2}]",
             "plots[implicitplot3d](x, x = -1..1, y = 0 .. 0.5, z = -3..a);",
             "draw3d(implicit(x, x, -1, 1, y, 0, 1/2, z, -3, 2))",
             "ends = [-1 1 0 .5 -3 2]; fimplicit3(@(x,y,z) x, ends)",
             "real f(real x, real y, real z) {return x;} draw(implicitsurface(f, (-1, 0, -3), (1, 0.5, 2), nx=9));",
             "isosurface { function { x } contained_by { box { <-1, 0, -3>, <1, 0.5, 2> } } }",
         }) {
        EXPECT_EQ(box_of(text, {{{"a", 2}}, {}}), "-1..1 0..1/2 -3..2 ") << text;
    }
    EXPECT_EQ(box_of("fimplicit3(@(x,y,z) x, [-1 2])"), "-1..2 -1..2 -1..2 ");
    EXPECT_EQ(box_of("plot(x + chebyshev(2, y))"), "");
    EXPECT_THROW(box_of("ContourPlot3D[x, {x, 1, 1}, {y, 0, 1}, {z, 0, 1}]"), FormulaError);
    EXPECT_THROW(box_of("ContourPlot3D[x, {x, 0, b}, {y, 0, 1}, {z, 0, 1}]"), FormulaError);

    const std::string two = "fimplicit3(@(x,y,z) x, [0 1]); hold on; fimplicit3(@(x,y,z) y, [0 1 0 1 0 2])";
    EXPECT_EQ(box_of(two), "0..1 0..1 0..2 ");
    EXPECT_EQ(surface_of(two), "x | -x^2 + x | -y^2 + y | -z^2 + z; y");
}

TEST(Plots, ListsComeApart) {
    const auto plot = [](const char* equation) { return "implicit_plot3d(" + (equation + sage_ranges) + ")"; };
    for (const std::string& text : {
             std::string("{x = 1, y = 1, z = 1}"),
             "ContourPlot3D[{x == 1, y == 1, z == 1}" + ranges + "]",
             "all = {x, y, z}; ContourPlot3D[Evaluate@all" + ranges + ", Contours -> {1}]",
             "p = " + plot("x == 1") + "\nq = " + plot("[y == 1, z == 1]") + "\nshow(p + q, frame=False)",
             std::string("ring r = 0, (x,y,z), dp; plotRotatedList(list(x-1, y-1, z-1), list(x,y,z));"),
             plot("x - 1") + "\n" + plot("y - 1") + " + " + plot("z - 1"),
         }) {
        std::string each;
        for (const std::vector<TextSpan>& others : separate_surfaces(text))
            each += surface_of(without_spans(text, others)) + ", ";
        EXPECT_EQ(each, "x - 1, y - 1, z - 1, ") << text;
        EXPECT_EQ(surface_of(text), "x - 1; y - 1; z - 1") << text;
    }
    const std::string conditional = "{x = 1, z > 0, y = 1}";
    EXPECT_EQ(without_spans(conditional, separate_surfaces(conditional).at(1)), "{z > 0, y = 1}");
    EXPECT_TRUE(separate_surfaces("{x1 - x2, x3}").empty());
    EXPECT_TRUE(separate_surfaces("chebyshev(2, x)").empty());
    for (const char* text : {"x = 1, y = 1", "x = 1 and y = 1", "x == 1 || y == 1", "x = a where a = 1"})
        expect_refused({{text, "a second equation"}});
}

TEST(Plots, PovRayObjects) {
    expect_surfaces({
        {"quadric { <1, 2, -1>, <4, 5, 6>, <7, 8, 9>, -3 }",
         reference("x^2+2*y^2-z^2+4*x*y+5*x*z+6*y*z+7*x+8*y+9*z-3").to_string()},
        {"poly { 2, <1,2,3,4,5,6,7,8,9,10> sturm }",
         reference("x^2+2*x*y+3*x*z+4*x+5*y^2+6*y*z+7*y+8*z^2+9*z+10").to_string()},
        {"quartic {\n<1,0,0,0,2,0,0,2,0,-104,0,0,0,0,0,0,0,0,0,0,1,0,0,2,0,56,0,0,0,0,1,0,-104,0,784>\npigment { rgb "
         "<1,0,0> } }",
         reference("(x^2+y^2+z^2+28)^2-160*(x^2+z^2)").to_string()},
        {"polynomial { 2, xyz(2,0,0):1, xyz(0,1,1):-2 sturm clipped_by { sphere { 0, 1 } } }",
         "x^2 - 2*y*z | -x^2 - y^2 - z^2 + 1"},
        {"#declare Q = quadric { <1,0,0>, <0,0,0>, <0,0,0>, -1 }\n"
         "union { object { Q pigment { Red } } poly { 1, <0,0,1,0> } clipped_by { sphere { 0, 2 } } }",
         "x^2 - 1 | -x^2 - y^2 - z^2 + 4; z | -x^2 - y^2 - z^2 + 4"},
        {"#declare R = 2;\n#declare F = function { pow(x, R) }\nisosurface { function { F(y, x, z) } threshold 1 open "
         "}",
         "y^2 - 1"},
    });
}

}  // namespace
}  // namespace zeroset
