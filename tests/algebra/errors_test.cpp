#include <ctime>
#include <initializer_list>
#include <stop_token>

#include "app/algebra/limits.hpp"
#include "app/base/cancelled.hpp"
#include "tests/algebra/support.hpp"

namespace zeroset {
namespace {

struct Refusal {
    std::string typed;
    const char* says;
};

void expect_refusals(std::initializer_list<Refusal> refusals, const Environment& environment = {}) {
    for (const Refusal& refusal : refusals) {
        const std::string cause = refusal_of(refusal.typed, environment);
        EXPECT_NE(cause.find(refusal.says), std::string::npos) << refusal.typed.substr(0, 80) << " gave: " << cause;
    }
}

FormulaError error_of(std::string_view text, const Environment& environment = {}) {
    try {
        parse_formula(text, environment);
    } catch (const FormulaError& error) {
        return error;
    }
    return {"accepted", text, {}};
}

std::string blamed_text(std::string_view text) {
    const TextSpan span = error_of(text).span();
    return std::string(text.substr(span.offset, span.length));
}

// d0 = x + 1, and each of the others is `step` with '#' for the one before.
Environment chain(int length, std::string_view step) {
    Environment environment{{}, {{"d0", "x + 1"}}};
    for (int i = 1; i <= length; ++i) {
        std::string& text = environment.definitions["d" + std::to_string(i)];
        for (const char c : step) text += c == '#' ? "d" + std::to_string(i - 1) : std::string(1, c);
    }
    return environment;
}

TEST(Errors, AmbiguityIsRefusedWithTheWaysToWriteIt) {
    expect_refusals({
        {"x^2^3+y", "(a^b)^c or a^(b^c)"},
        {"x2^3", "(a^b)^c"},
        {"x²^3", "(a^b)^c"},
        {"1,5*x+y", "1.5 for a decimal, or 15"},
        {"(x+y)2", "^2 for a power or *2"},
        {"x 2 + y 2", "^2 for a power"},
        {"1 000 x", "two numbers"},
        {"2½x", "two numbers"},
        {"x(1)^2 + y", "the coordinates are x, y and z"},
        {"x cos pi/5", "brackets"},
        {"x sin^-1(1)", "asin"},
        {"x^2 + y\nz - 1", "second formula"},
        {"x; y", "second formula"},
        {"ideal(x, y)", "several equations"},
    });
    expect_refusals({{"x/ab", "p/(a*b) or (p/a)*b"}}, {{{"a", 1}, {"b", 2}}, {}});
}

TEST(Errors, OnlyRealPolynomialsAreAccepted) {
    expect_refusals({
        {"sin(x)+y", "not a polynomial"},
        {"x^0.5+y", "only a surface"},
        {"x^-1+y", "only a surface"},
        {"2^x", "not a polynomial"},
        {"1/x", "not a polynomial"},
        {"x^sqrt(2)", "not a polynomial"},
        {"chebyshev(1.5, x)", "order"},
        {"x/0+y", "division by zero"},
        {"x/(sqrt(2)^2 - 2)", "division by zero"},
        {"0^-1 x", "division by zero"},
        {"sqrt(-1)*x+y", "not real"},
        {"log(0) x", "above 0"},
        {"acos(1.5) x", "from -1 to 1"},
        {"tan(pi/2) x", "infinite"},
        {"sin(1e300 pi) x", "accurately"},
        {"x^2 < 1", "inequality"},
    });
}

TEST(Errors, BrokenTextIsNamed) {
    expect_refusals({
        {"", "empty"},
        {" # only a note", "empty"},
        {"(x+y", "never closed"},
        {"x+y)", "closes no bracket"},
        {"(x+y]", "does not match"},
        {"x +", "ends too early"},
        {"x * * y", "expected a number"},
        {"x = y = ", "at most one"},
        {"(x = 1)*y", "within brackets"},
        {"x (* note", "comment is never closed"},
        {"x % 2", "unexpected '%'"},
        {"x // 2", "expected a number"},
        {"x $ y", "unexpected '$'"},
        {"x + y'", "unexpected '''"},
        {"x + ∞", "unexpected '∞'"},
        {"x + \xff", "byte 0xFF"},
        {std::string("x\0y", 3), "byte 0x00"},
        {"\\int x", "'\\int'"},
        {"chebyshev(3)", "two arguments"},
        {"bessel(2) x", "unknown function 'bessel'"},
    });
}

TEST(Errors, AnUnknownNameNeverBecomesZero) {
    expect_refusals({
        {"x^2+q*y", "--set q=VALUE"},
        {"a = x^2 + y^2", "--set a=VALUE"},
        {"a(x) = y", "--set a=VALUE"},
        {"0*q + x", "--set q=VALUE"},
        {"e^2 x", "exp(1)"},
        {"x1^2 + y", "the coordinates are"},
        {"NaN*x", "unknown name 'NaN'"},
    });
    EXPECT_EQ(error_of("x + ky").unknown_name(), "k");
    EXPECT_EQ(error_of("x +").unknown_name(), "");
}

TEST(Errors, PointAtTheFault) {
    EXPECT_EQ(blamed_text("x² − radius"), "radius");
    EXPECT_EQ(blamed_text("y + sin(x) + 1"), "sin(x)");
    EXPECT_EQ(blamed_text("y + x⁶⁵ + 1"), "x⁶⁵");
    EXPECT_EQ(blamed_text("y + x/(1 - 1)"), "(1 - 1)");

    const FormulaError error = error_of("x²\n + φ·q");
    EXPECT_EQ(error.place(), (SourcePlace{"", 2, 6}));
    EXPECT_TRUE(std::string(error.what()).starts_with("2:6: unknown name"));

    const FormulaError inner = error_of("u + 1", {{}, {{"u", "v*v"}, {"v", "x + ?"}}});
    EXPECT_EQ(inner.definition(), "v");
    EXPECT_EQ(inner.span(), (TextSpan{4, 1}));
    EXPECT_STREQ(InputError("cause", {"a.toml", 3, 4}).what(), "a.toml:3:4: cause");
}

TEST(Limits, Degree) {
    EXPECT_EQ(polynomial_of("x^32 y^32").degree(), max_degree);
    EXPECT_EQ(polynomial_of("(x^40 + y)^2 - x^80"), reference("2*x^40*y+y^2"));
    expect_refusals({
        {"x^65", "degree 65 is above the limit of 64"},
        {"x^33 y^32", "degree 65"},
        {"chebyshev(33, x^2)", "degree 66"},
        {"(x+y+z+1)^128", "degree 128"},
        {"x^100000+y", "degree 100000"},
        {"x^(10^100)", "degree 1e100"},
    });
}

TEST(Limits, Nesting) {
    for (const char* open : {"(", "1+(", "-2*(", "x+\\frac{"}) {
        const char* close = open[0] == 'x' ? "}{2}" : ")";
        const auto nested = [&](int depth) { return repeated(open, depth) + "x" + repeated(close, depth); };
        EXPECT_EQ(polynomial_of(nested(max_nesting)).degree(), 1) << open;
        expect_refusals({{nested(max_nesting + 1), "nested"}});
    }
    EXPECT_EQ(polynomial_of(repeated("sqrt(", max_nesting) + "1" + repeated(")", max_nesting) + "x"), reference("x"));
    EXPECT_EQ(polynomial_of(repeated("-", 100'000) + "x"), reference("x"));
    expect_refusals({{repeated("(", 100'000), "nested"}, {repeated("√", 100'000), "nested"}});
}

TEST(Limits, SizeOfNumbers) {
    EXPECT_EQ(polynomial_of("(1e300 x + 1e-300)^64").term_count(), 65);
    expect_refusals({
        {"9^(9^(9^9))*x", "too large"},
        {"1e999999999999 x", "too large"},
        {"1e-99999 x", "too large"},
        {"exp(exp(exp(9))) x", "cannot be computed"},
        {"pi^1e9 x", "too large"},
        {repeated("9", 30'000), "too large"},
        {"(x + 1e9000)^64", "grow too long"},
        {"(x + y + z + 1e300)^64", "grow too long"},
    });
}

TEST(Limits, Definitions) {
    expect_refusals({{"d99", "above the limit of 64"}}, chain(99, "#*#"));
    expect_refusals({{"d99", "written out"}}, chain(99, "#+#"));
    Environment constants = chain(99, "#*#");
    constants.definitions["d0"] = "3";
    expect_refusals({{"d99*x", "too large"}}, constants);
    expect_refusals({{"a", "a -> b -> a"}, {"c", "c -> c"}}, {{}, {{"a", "b + 1"}, {"b", "2a"}, {"c", "c"}}});
    EXPECT_EQ(polynomial_of("d20000", chain(20'000, "# + 1")), reference("x+20001"));
}

TEST(Limits, LengthAndWork) {
    expect_refusals({
        {repeated(" ", max_formula_bytes) + "x", "8 MiB"},
        {repeated("x+", max_tokens / 2 + 1) + "x", "more than 2000000"},
        {"x" + repeated("*1e9000/1e9000", 10'000), "too much exact arithmetic"},
        {"(pi x + sqrt(2) y + sqrt(3) z + 1)^32 (pi x + sqrt(3) y + sqrt(5) z + 1)^32 - 1", "too much exact"},
    });
}

TEST(Limits, TheDensePolynomialOfDegree64LoadsInTime) {
    std::string text = "1";
    for (int i = 0; i <= 64; ++i) {
        for (int j = 0; i + j <= 64; ++j) {
            for (int k = 0; i + j + k <= 64; ++k) {
                text += " + 0." + std::to_string((i * 7919 + j * 104729 + k * k * 31) % 99991 + 1) + "*x^" +
                        std::to_string(i) + "*y^" + std::to_string(j) + "*z^" + std::to_string(k);
            }
        }
    }
    const std::clock_t start = std::clock();
    const AlgebraicSurface surface = analyse(parse_formula(text));
    [[maybe_unused]] const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    EXPECT_EQ(surface.odd.expanded.term_count(), 47'905);
#ifdef NDEBUG
    EXPECT_LT(seconds, 2);
#endif
}

TEST(Limits, WorkStopsOnRequest) {
    const Expression expression = parse_formula("(x + y + z)^20 - 1");
    std::stop_source source;
    source.request_stop();
    EXPECT_THROW(parse_formula("x + 1", {}, source.get_token()), Cancelled);
    EXPECT_THROW(analyse(expression, source.get_token()), Cancelled);
}

}  // namespace
}  // namespace zeroset
