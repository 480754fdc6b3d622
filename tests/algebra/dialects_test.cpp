#include <initializer_list>

#include "tests/algebra/support.hpp"

namespace zeroset {
namespace {

struct Reading {
    const char* typed;
    const char* meaning;  // Expanded, as Polynomial::to_string writes it.
};

void expect_readings(std::initializer_list<Reading> readings, const Environment& environment = {}) {
    for (const Reading& reading : readings) {
        const std::string refusal = refusal_of(reading.typed, environment);
        EXPECT_EQ(refusal == "accepted" ? polynomial_of(reading.typed, environment).to_string(6) : refusal,
                  reading.meaning)
            << reading.typed;
    }
}

TEST(Dialects, SchoolRules) {
    expect_readings({
        {"x^2 + y^2 + z^2 = 1", "x^2 + y^2 + z^2 - 1"},
        {"2xy^2 - 3(x+1)(y-1)z", "2*x*y^2 - 3*x*y*z + 3*x*z - 3*y*z + 3*z"},
        {"7*x^2+22*xy+14*xz*sqrt(3)-5*z^2=180", "7*x^2 + 22*x*y + 24.2487*x*z - 5*z^2 - 180"},
        {"xx+y^2", "x^2 + y^2"},
        {"-1/2x+y", "-0.5*x + y"},
        {"x/2y", "0.5*x*y"},
        {"x/2/5", "0.1*x"},
        {"2^-10*x+z", "1/1024*x + z"},
        {"-x^2+2e-3y", "-x^2 + 0.002*y"},
        {"-2^2x", "-4*x"},
        {"x*-y - -z + +1", "-x*y + z + 1"},
        {"X^2+Y^2-Z", "x^2 + y^2 - z"},
        {"((x+y))*[z-1]{x}", "x^2*z + x*y*z - x^2 - x*y"},
        {"z = x^2 - y^2", "-x^2 + y^2 + z"},
        {"xy = 1;", "x*y - 1"},
        {"x^2y^3z", "x^2*y^3*z"},
        {"x^(1+1) + y^2.0 + z^0", "x^2 + y^2 + 1"},
        {"1.x + .5y + 1.5E3z", "x + 0.5*y + 1500*z"},
        {"2pix + sqrt2y + xsqrt(4)z", "2*x*z + 6.28319*x + 1.41421*y"},
        {"|-2|x + cos 0 y", "2*x + y"},
        {"f(x,y,z) = x^2+y^2-z", "x^2 + y^2 - z"},
        {"F(x, y, z) = x^2 - y = 1", "x^2 - y - 1"},
        {"f(u,v,w) = uv^2 - w", "x*y^2 - z"},
        {"f(y, x) = y^2 - x", "y^2 - x"},
        {"f = x - 1", "x - 1"},
        {"S: x = y.", "x - y"},
    });
}

TEST(Dialects, Mathematica) {
    expect_readings({
        {"x^2 + 9/4 y^2 - x^2 z^3 == 0", "-x^2*z^3 + x^2 + 9/4*y^2"},
        {"Sqrt[2] x + GoldenRatio y^2 - 1.5*^-7 z (* a note *)", "1.61803*y^2 + 1.41421*x - 1.5e-7*z"},
        {"ChebyshevT[4, x] + 0.25` y", "8*x^4 - 8*x^2 + 1/4*y + 1"},
        {"1.5`20.*^3 x + 2.``10 y", "1500*x + 2*y"},
        {"3 2^(1/3) x + E y + Cos[60 Degree] z", "3.77976*x + 2.71828*y + 0.5*z"},
        {"Sqrt[4](x + 1)", "2*x + 2"},
        {"Out[7]= (2 x^2)/3 + \\[Pi] y", "2/3*x^2 + 3.14159*y"},
        {"In[1]:= f[x_, y_, z_] := Power[x, 2] + Rational[1, 3] y // Expand", "x^2 + 1/3*y"},
        {"ContourPlot3D[x y == z, {x, -2, 2}, {y, -2, 2}, {z, -2, 2}, Mesh -> None]", "x*y - z"},
        {"123\\\n456 x + 2 y \n z", "2*y*z + 123456*x"},
        {"N[ArcTan[1]] x", "0.785398*x"},
    });
}

TEST(Dialects, MapleSageAndSymPy) {
    expect_readings({
        {"f := 5^(1/2)*x^2 + Pi*y - z;", "2.23607*x^2 + 3.14159*y - z"},
        {"> with(plots): \n> barth := (x, y, z) -> x*y - .5e-1:", "x*y - 0.05"},
        {"implicitplot3d(x^2 = y, x = -1..1, y = -1..1, z = -1..1);", "x^2 - y"},
        {"Eq(x**2 + 2**(1/3)*y, z)", "x^2 + 1.25992*y - z"},
        {"Poly(x**2*y - z, x, y, z, domain='QQ[a]')", "x^2*y - z"},
        {">>> x, y, z = symbols('x y z')\n>>> expr = S(1)/2*x + sp.Rational(1, 3)*y  # a plane", "0.5*x + 1/3*y"},
        {"lambda x, y, z: np.sqrt(4)*x - math.pi", "2*x - 3.14159"},
        {"sage: R.<x,y,z> = QQ[]\nsage: chebyshev_T(2, x) + golden_ratio", "2*x^2 + 0.618034"},
        {"(x, y, z) |--> x^2 - z", "x^2 - z"},
        {"(%o3) %pi*x + %e", "3.14159*x + 2.71828"},
    });
}

TEST(Dialects, SingularMacaulay2AndMatlab) {
    expect_readings({
        {"-2/3z10+3/4x2y+1", "-2/3*z^10 + 3/4*x^2*y + 1"},
        {"poly f = x2-y2z;", "-y^2*z + x^2"},
        {"LIB \"surf.lib\";\nring r = 0,(x,y,z),dp;\npoly p = x2-z; // a cylinder\nplot(p);", "x^2 - z"},
        {"_[1]=x3y-z", "x^3*y - z"},
        {"i1 : R = QQ[x,y,z]\ni2 : ideal(x^2-(1/2)*y)", "x^2 - 0.5*y"},
        {"      2 12    3\no3 = x y   - z  + 1\n\no3 : R", "x^2*y^12 - z^3 + 1"},
        {"      2\no4 = x  + y +\n     ------------\n      3\n     z", "z^3 + x^2 + y"},
        {"@(x,y,z) x.^2.*y - z./4", "x^2*y - 1/4*z"},
        {">> syms x y z\n>> ans =\n\n  x^2 + ...\n  nthroot(-8, 3)*y % a note", "x^2 - 2*y"},
        {"fimplicit3(@(a,b,c) a.*b - c, [-1 1])", "x*y - z"},
    });
}

TEST(Dialects, Latex) {
    expect_readings({
        {R"(\frac{9 x^{2} y}{4} - \sqrt[3]{2} z + 1.5 \cdot 10^{-7})", "9/4*x^2*y - 1.25992*z + 1.5e-7"},
        {R"($\left(x^{2}+y\right)^{2}=\pi z$)", "x^4 + 2*x^2*y + y^2 - 3.14159*z"},
        {R"(\[ \frac12x + \tfrac 3 4\,y \times z = \sqrt2, \])", "3/4*y*z + 0.5*x - 1.41421"},
        {R"(\begin{align} f(x,y,z) &= {x}^{2} \\ &\quad + \bigl\{ y \bigr\} \nonumber \end{align})", "x^2 + y"},
        {R"(\cos^{2}{\left(\frac{\pi}{3} \right)} x + \operatorname{asin}{\left(1 \right)} y)", "1/4*x + 1.5708*y"},
        {R"(\cos\frac{\pi}{3}x + \varphi y + \mathrm{e}^{2})", "0.5*x + 1.61803*y + 7.38906"},
        {R"({x^2 + 1 \over 1 + 3} - {y \over 2})", "1/4*x^2 - 0.5*y + 1/4"},
        {R"(T_{2}(x) + T_2\left(y\right))", "2*x^2 + 2*y^2 - 2"},
        {R"(x 2 + y = 1 {\displaystyle x^{2}+y=1.})", "x^2 + y - 1"},
    });
}

TEST(Dialects, UnicodeAndHtml) {
    expect_readings({
        {"x² + y² − 2·z³ = √2", "-2*z^3 + x^2 + y^2 - 1.41421"},
        {"φ²x² − y¹⁰ × z", "-y^10*z + 2.61803*x^2"},
        {"\ufeff½x\u00a0– 10⁻³y ÷ 2 + ∛8πz", "0.5*x - 0.0005*y + 6.28319*z"},
        {"𝑥²\u2062𝑦 ＝ √(4)z + cos(60°)", "x^2*y - 2*z - 0.5"},
        {"<i>x</i><sup>2</sup> &minus; y&sup3;", "-y^3 + x^2"},
    });
}

TEST(Dialects, SeveralLines) {
    expect_readings({
        {"x^2\r\n+ y^2 -\r\n\tz\r\n= 1\r\n", "x^2 + y^2 - z - 1"},
        {"(x - 1)\n(x + 1)", "x^2 - 1"},
        {"# A note\n/* and\nanother */ x", "x"},
        {"r = 2\ns := r^2; q = x^2 + y^2\nq = s", "x^2 + y^2 - 4"},
        {"    r = 2\n    f = x - r", "x - 2"},
    });
}

TEST(Dialects, DefinedNamesWin) {
    const Environment environment{
        {{"a", 2}, {"b", 3}, {"ab", 5}, {"x2", 7}, {"pi", 4}, {"X", 9}, {"a1", 11}, {"α", 13}},
        {{"r2", "x^2 + y^a"}, {"sin", "r2 + 1"}, {"f", "y"}}};
    expect_readings(
        {
            {"ax + ba + ab", "2*x + 11"},
            {"abx + x2 y + y2", "y^2 + 5*x + 7*y"},
            {"pi x + X", "4*x + 9"},
            {"a(x + 1)", "2*x + 2"},
            {"sin(2)", "2*x^2 + 2*y^2 + 2"},
            {"r2z", "x^2*z + y^2*z"},
            {"a_1x + a_{1}y + a₁z", "11*x + 11*y + 11*z"},
            {"αx + \\alpha y", "13*x + 13*y"},
            {"a = x", "-x + 2"},
            {"f = x", "-x + y"},
            {"chebyshev(a, x) + T_a(y)", "2*x^2 + 2*y^2 - 2"},
        },
        environment);
}

using Names = std::vector<std::string>;

TEST(Names, UnknownOnesAreListedInOrder) {
    EXPECT_EQ(unknown_names("ax^2 + by^2 + cz^2 = a"), (Names{"a", "b", "c"}));
    EXPECT_EQ(unknown_names("radius + size*max + alpha x + zeta"), (Names{"radius", "size", "max", "alpha", "zeta"}));
    EXPECT_EQ(unknown_names("(x - x0)^2 + a1y + a_2z + abxy + Exz"), (Names{"x0", "a1", "a_2", "a", "b", "E"}));
    EXPECT_EQ(unknown_names("r = x^2 + y^2"), Names{"r"});
    EXPECT_EQ(unknown_names("\\mu_1 x + λ"), (Names{"mu_1", "lambda"}));
    EXPECT_EQ(unknown_names("pi x + sqrt(2) + foo(y)"), Names{});
    EXPECT_EQ(unknown_names("xut(2) + t"), (Names{"t", "u"}));
    EXPECT_EQ(unknown_names("(k + ? * m"), (Names{"k", "m"}));
}

TEST(Names, DefinitionsAreFollowed) {
    const Environment environment{{{"a", 1}, {"unused", 1}}, {{"u", "a*v + k"}, {"v", "u + m"}, {"w", "n"}}};
    EXPECT_EQ(unknown_names("u + q", environment), (Names{"m", "k", "q"}));
    EXPECT_EQ(used_names("u + q", environment), (Names{"u", "a", "v"}));
}

TEST(Names, Validity) {
    for (const char* name : {"a", "x2", "_t", "pi", "X", "α"}) EXPECT_TRUE(is_valid_name(name)) << name;
    for (const char* name : {"", "x", "2a", "a b", "a-b", "é"}) EXPECT_FALSE(is_valid_name(name)) << name;
}

TEST(Printing, KeepsTheWrittenForm) {
    for (const char* text : {"(x^2 + 9/4*y^2 - 1)^3 - x^2*z^3", "x - (y - z)", "-(x + y)*z", "(-x)^3 + (0.5*y)^2",
                             "chebyshev(5, x - 1) + 1e-30", "(x^2)^3"}) {
        EXPECT_EQ(to_string(parse_formula(text)), text);
    }
    EXPECT_EQ(to_string(parse_formula("x + a*y - a*z", {{{"a", -2}}, {}})), "x - 2*y + 2*z");
    EXPECT_EQ(to_string(parse_formula("sqrt(2) x"), 5), "1.4142*x");
}

TEST(Printing, ExpandsWhatWouldBeHuge) {
    Environment environment{{}, {{"d0", "x + y"}}};
    for (int i = 1; i <= 40; ++i) {
        environment.definitions["d" + std::to_string(i)] = repeated("+d" + std::to_string(i - 1), 2);
    }
    EXPECT_EQ(to_string(parse_formula("d40", environment)), "1099511627776*x + 1099511627776*y");
}

}  // namespace
}  // namespace zeroset
