#include <flint/fmpq_mpoly_factor.h>

#include <random>

#include "tests/algebra/support.hpp"

namespace zeroset {
namespace {

class Generator {
public:
    explicit Generator(unsigned seed) : random_(seed) {}

    int below(int bound) { return static_cast<int>(random_() % bound); }
    Rational fraction() { return {below(41) - 20, below(7) + 1}; }
    std::array<Rational, 3> point() { return {fraction(), fraction(), fraction()}; }

    template <std::size_t Count>
    std::string one_of(const char* const (&choices)[Count]) {
        return choices[below(Count)];
    }

    // One formula as FLINT reads it, and in a mix of dialects.
    struct Spellings {
        std::string plain;
        std::string mixed;
    };

    Spellings formula(int depth) {
        if (depth == 0) {
            const std::string leaf = below(3) > 0 ? one_of({"x", "y", "z"}) : std::to_string(below(12));
            return {leaf, leaf};
        }
        const auto [a, left] = formula(depth - 1);
        const auto [b, right] = formula(below(depth));
        switch (below(6)) {
            case 0:
                return {a + "+(" + b + ")", left + one_of({"+", " + ", "\n+ ", " (* note *) +"}) + right};
            case 1:
                return {a + "-(" + b + ")", left + one_of({"-", " − ", "+ -"}) + bracketed(right)};
            case 2:
                return {"(" + a + ")^2", bracketed(left) + one_of({"^2", "**2", "²", "^{2}", ".^2", "<sup>2</sup>"})};
            case 3:
                return {"(" + a + ")/4",
                        below(2) ? "\\frac{" + left + "}{4}" : bracketed(left) + one_of({"/4", "*.25"})};
            default:
                return {"(" + a + ")*(" + b + ")",
                        bracketed(left) + one_of({"*", "", " ", "·", "\\cdot ", ".*"}) + bracketed(right)};
        }
    }

private:
    std::string bracketed(const std::string& text) {
        const char* const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"\\left(", "\\right)"}};
        const auto* pair = brackets[below(3)];
        return pair[0] + text + pair[1];
    }

    std::mt19937 random_;
};

// The product of f's irreducible factors whose multiplicity has this parity, up to a constant.
Polynomial factors_by_parity(const Polynomial& f, int parity) {
    fmpq_mpoly_factor_t factors;
    fmpq_mpoly_factor_init(factors, Polynomial::context());
    EXPECT_TRUE(fmpq_mpoly_factor(factors, f.raw(), Polynomial::context()));
    Polynomial product(Rational(1));
    for (long i = 0; i < factors->num; ++i) {
        if (fmpz_get_si(factors->exp + i) % 2 != parity) continue;
        fmpq_mpoly_mul(product.raw(), product.raw(), factors->poly + i, Polynomial::context());
    }
    fmpq_mpoly_factor_clear(factors, Polynomial::context());
    return product;
}

Polynomial monic(Polynomial polynomial) {
    fmpq_mpoly_make_monic(polynomial.raw(), polynomial.raw(), Polynomial::context());
    return polynomial;
}

TEST(Properties, EverySpellingMeansWhatFlintReads) {
    Generator generator(1);
    for (int i = 0; i < 1500; ++i) {
        const auto [plain, mixed] = generator.formula(generator.below(6));
        const Polynomial expected = reference(plain);
        ASSERT_EQ(polynomial_of(plain), expected) << plain;
        ASSERT_EQ(polynomial_of(mixed), expected) << mixed;
    }
}

TEST(Properties, PrintedTextReadsBack) {
    Generator generator(2);
    for (int i = 0; i < 1000; ++i) {
        const Expression expression = parse_formula(generator.formula(generator.below(6)).mixed);
        const Polynomial expanded = expand(expression);
        ASSERT_EQ(polynomial_of(to_string(expression)), expanded) << to_string(expression);
        ASSERT_EQ(polynomial_of(expanded.to_string(Polynomial::all_digits)), expanded);
    }
}

TEST(Properties, ShiftingMovesThePoint) {
    Generator generator(3);
    for (int i = 0; i < 300; ++i) {
        const Polynomial f = reference(generator.formula(4).plain);
        const auto by = generator.point();
        const auto p = generator.point();
        ASSERT_EQ(f.shifted(by).evaluate(p), f.evaluate({p[0] + by[0], p[1] + by[1], p[2] + by[2]})) << f.to_string();
    }
}

TEST(Properties, AnalysisAgreesWithFullFactorisation) {
    Generator generator(4);
    for (int i = 0; i < 400; ++i) {
        const std::string pool[] = {generator.formula(2).plain, generator.formula(1).plain, generator.formula(2).plain};
        std::string text = generator.one_of({"1", "-2/3"});
        for (int count = generator.below(3) + 1; count > 0; --count) {
            std::string factor = "(" + pool[generator.below(3)] + ")*(" + pool[generator.below(3)] + ")";
            if (generator.below(2) == 0) factor = reference(factor).to_string(Polynomial::all_digits);
            text += "*(" + factor + ")^" + std::to_string(generator.below(2) + 1);
        }
        SCOPED_TRACE(text);
        const AlgebraicSurface surface = analyse(parse_formula(text));
        const Polynomial& f = surface.whole.expanded;
        if (f.degree() < 0) continue;

        ASSERT_EQ(monic(surface.odd.expanded), monic(factors_by_parity(f, 1)));
        ASSERT_EQ(monic(surface.even.expanded), monic(factors_by_parity(f, 0)));
        const auto point = generator.point();
        const int sign = f.evaluate(point).sign();
        ASSERT_TRUE(sign == 0 || sign == surface.odd.expanded.evaluate(point).sign());
        for (const Form* form : {&surface.odd, &surface.even}) {
            ASSERT_TRUE(!form->written || expand(*form->written) == form->expanded);
        }
    }
}

TEST(Properties, AnyTextIsReadOrRefusedWithinItsBounds) {
    Generator generator(5);
    int accepted = 0;
    for (int i = 0; i < 5000; ++i) {
        std::string text;
        for (int count = generator.below(7); count >= 0; --count) {
            text += generator.one_of({"x",      "y",    "a",  "b_", "2", "1.", "e", "(",    ")", "{",
                                      "}",      "^",    "-",  "+",  "/", "=",  ",", ";",    " ", "\n",
                                      "\\frac", "sqrt", "pi", "²",  "√", "\\", "|", "\xce", "f", "$"});
        }
        Environment environment;
        for (const std::string& name : unknown_names(text)) environment.parameters[name] = 1;
        try {
            analyse(parse_formula(text, environment));
            ++accepted;
        } catch (const FormulaError& error) {
            ASSERT_LE(error.span().offset + error.span().length, text.size()) << text;
            ASSERT_EQ(error.unknown_name(), "") << text;
        }
    }
    EXPECT_GT(accepted, 500);
}

}  // namespace
}  // namespace zeroset
