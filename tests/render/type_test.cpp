#include <random>

#include "app/base/unicode.hpp"
#include "app/render/type/markup.hpp"
#include "app/render/type/ticks.hpp"
#include "app/render/type/typesetter.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {
namespace {

// Each italic letter follows a star, scripts stand in braces, and an accent follows its letter.
std::string spelt(const std::vector<Symbol>& symbols) {
    std::string text;
    for (const Symbol& symbol : symbols) {
        text += (symbol.italic ? "*" : "") + to_utf8(symbol.code);
        if (symbol.accent != 0) text += to_utf8(symbol.accent);
        if (!symbol.lower.empty()) text += "_{" + spelt(symbol.lower) + "}";
        if (!symbol.upper.empty()) text += "^{" + spelt(symbol.upper) + "}";
    }
    return text;
}

void expect_markup(std::initializer_list<std::pair<const char*, const char*>> examples) {
    for (const auto& [typed, meant] : examples) EXPECT_EQ(spelt(read_markup(typed)), meant) << typed;
}

TEST(Markup, ReadsUnicodeAndTex) {
    expect_markup({{"P_1", "*P_{1}"},
                   {"P₁₂", "*P_{12}"},
                   {"A_12", "*A_{12}"},
                   {"x^-1", "*x^{−1}"},
                   {"\\alpha_{i+1}^2", "*α_{*i+1}^{2}"},
                   {"Σ²", "Σ^{2}"},
                   {"\\Gamma", "Γ"},
                   {"P'_1", "*P_{1}′"},
                   {"p_max", "*p_{max}"},
                   {"\\tilde{E}_6", "*E˜_{6}"},
                   {"\\mathbb{R}^3", "ℝ^{3}"},
                   {"\\frac{a+b}{2}", "(*a+*b)/2"},
                   {"\\sqrt{2}", "√2"},
                   {"\\left(0,1\\right)", "(0,1)"},
                   {"\\mathbf{v}_1", "𝐯_{1}"},
                   {"at \\(ab\\)", "at *a*b"},
                   {"$xy=1$", "*x*y = 1"}});
}

TEST(Markup, LeavesWordsUpright) {
    expect_markup({{"pinch point", "pinch point"},
                   {"a node", "a node"},
                   {"Cayley's self-dual cubic", "Cayley's self-dual cubic"},
                   {"the line L", "the line *L"},
                   {"I see $P_1$", "I see *P_{1}"}});
}

TEST(Markup, WhatIsNotUnderstoodStandsForItself) {
    expect_markup(
        {{"\\nosuch{1}", "\\nosuch{1}"}, {"_1", "_1"}, {"1^", "1^"}, {"5$", "5$"}, {"{1", "{1"}, {"1\\", "1\\"}});
}

TEST(Markup, LosesNoDigitOfAnyText) {
    const std::vector<std::string> parts{"7",      "7",     "x",      "_",      "^",    "{",    "}", "$", "\\", " ",
                                         "\\frac", "\\hat", "\\text", "\\sqrt", "\\pi", "\xff", "²", "'", "-"};
    std::mt19937 random(5);
    for (int round = 0; round < 20'000; ++round) {
        std::string text;
        for (auto count = random() % 14; count > 0; --count) text += parts[random() % parts.size()];
        ASSERT_EQ(std::ranges::count(spelt(read_markup(text)), '7'), std::ranges::count(text, '7')) << text;
    }
}

std::vector<std::string> tick_texts(double least, double most, double least_step) {
    std::vector<std::string> texts;
    for (const Tick& tick : round_ticks(least, most, least_step)) texts.push_back(tick.text);
    return texts;
}

TEST(Ticks, AreRoundAndFreeOfNoise) {
    EXPECT_THAT(tick_texts(-1.2, 0.7, 0.3), ElementsAre("−1.0", "−0.5", "0", "0.5"));
    EXPECT_THAT(tick_texts(0.05, 0.3, 0.1), ElementsAre("0.1", "0.2", "0.3"));
    EXPECT_THAT(tick_texts(0, 4e-7, 1.5e-7), ElementsAre("0", "2×10^{−7}", "4×10^{−7}"));
    EXPECT_THAT(tick_texts(1e6, 1e6 + 2, 1), ElementsAre("1000000", "1000001", "1000002"));
    EXPECT_THAT(tick_texts(1e20, 1e20 + 1e5, 1e3), IsEmpty());
}

TEST(Typesetter, TypeKeepsItsShapeAtAnySize) {
    const Lettering small = typeset("α_1 = x^2", {.size = 40}), large = typeset("α_1 = x^2", {.size = 400});
    EXPECT_NEAR(large.width, 10 * small.width, 20);
    EXPECT_NEAR(large.height, 10 * small.height, 20);
    const auto ink = [](const Lettering& letters) {
        double sum = 0;
        for (const std::uint32_t pixel : *letters.pixels) sum += pixel >> 24;
        return sum;
    };
    EXPECT_NEAR(ink(large) / ink(small), 100, 2);
}

TEST(Typesetter, ScriptsLeaveTheBaseline) {
    const Lettering plain = typeset("H", {.size = 100}), lower = typeset("H_1", {.size = 100});
    EXPECT_GT(lower.height - lower.baseline, plain.height - plain.baseline + 10);
    EXPECT_GT(typeset("H^1", {.size = 100}).baseline, plain.baseline + 10);
    EXPECT_EQ(typeset(" ", {.size = 100}).width, 0);
}

TEST(Typesetter, TellsWhatItCannotSet) {
    EXPECT_THAT(type_warnings({"α_1"}, ""), IsEmpty());
    EXPECT_THAT(type_warnings({"P"}, "No Such Family"), ElementsAre(HasSubstr("is not installed")));
    EXPECT_THAT(type_warnings({"\U0003FFF0"}, ""), ElementsAre(HasSubstr("U+3FFF0")));
    EXPECT_THAT(refusal([] { typeset(std::string(5000, 'W'), {.size = 100}); }), HasSubstr("shorten it"));
}

}  // namespace
}  // namespace zeroset::test
