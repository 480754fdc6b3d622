#include "app/api/open.hpp"

#include <random>

#include "app/formats/toml/updater.hpp"
#include "app/formats/toml/writer.hpp"
#include "tests/api/opening.hpp"

namespace zeroset::test {
namespace {

TEST(Settings, OverrideAddAndReplace) {
    const LoadedScene loaded = read_toml(
        "[parameters]\na = { value = 1, max = 2 }\nn = { value = 1, integer = true }\n[define]\nc = '7'\n"
        "[[surface]]\nequation = 'a*x^n + b*y + c'",
        "s.toml");
    EXPECT_THAT(refusal([&] { open_scene(loaded); }), HasSubstr("--set b="));
    const OpenedScene opened = open_scene(loaded, {.settings = {"a=5", "b = -1/4", "c=a+1", "aa=1"}});
    EXPECT_EQ(opened.model().surfaces[0].whole.expanded.evaluate({1, 4, 0}).to_double(), 10);
    EXPECT_EQ(opened.scene.parameters[0].max, 5);
    EXPECT_THAT(warnings(opened), ElementsAre(HasSubstr("no formula uses 'aa'")));
    for (const char* bad : {"a", "x=1", "a=y", "a=nan", "a=", "a=1e999", "n=1.5"}) {
        EXPECT_THAT(refusal([&] { open_scene(loaded, {.settings = {"b=1", bad}}); }), StartsWith("--set")) << bad;
    }
}

TEST(Settings, FractionsStayExactWhenSetSavedAndOpened) {
    const std::string file = "[parameters]\na = 0.5  # Kept.\n[[surface]]\nequation = 'x - a'\n";
    std::mt19937 random{3};
    for (int round = 0; round < 40; ++round) {
        const Rational value(static_cast<long>(random() % 2000) - 1000, 1 + static_cast<long>(random() % 999));
        const OpenedScene set =
            open_scene(read_toml(file, "s.toml"), {.settings = {"a=" + value.to_string()}, .frame = false});
        for (const std::string& text : {to_toml(set.scene), update_toml(file, set.scene).value_or("")}) {
            const OpenedScene again = open_scene(read_toml(text, "s.toml"), {.frame = false});
            EXPECT_TRUE(again.model().surfaces[0].whole.expanded.evaluate({value, 0, 0}) == 0) << text;
        }
    }
}

TEST(Settings, AFamilyKeepsItsSpecialMemberUntilTheSliderMoves) {
    for (const auto& [right_side, setting] : {std::pair{"3a - 1", "a=1/3"}, {"a^2 - 2", "a=sqrt(2)"}}) {
        OpenedScene opened = open_scene(read_formula(std::string("(x^2 + y^2 + z^2 - 1)^2 = ") + right_side),
                                        {.settings = {setting}, .frame = false});
        EXPECT_EQ(opened.model().surfaces[0].even.expanded.degree(), 2);
        opened.scene.parameters[0].value += 1e-9;
        EXPECT_EQ(opened.model().surfaces[0].even.expanded.degree(), 0);
    }
}

TEST(Curves, OneThatSharesAFactorWithItsSurfaceIsWarnedOf) {
    const std::string text = "[[surface]]\nequation = '(x^2 + y^2 + z^2 - 1)*z'\n[[curve]]\nequation = 'z*(x - 0.3)'";
    const OpenedScene opened = open_scene(read_toml(text, "s.toml"));
    EXPECT_THAT(warnings(opened), ElementsAre(HasSubstr("shares a factor")));
    EXPECT_EQ(opened.model().curves[0].odd.expanded.to_string(), "x - 0.3");
}

TEST(Names, UnknownOnesBecomeSlidersAtOne) {
    const OpenedScene opened = open_scene(read_formula("b*x + a*y - b"), {.unknown_names_become_sliders = true});
    EXPECT_THAT(opened.new_sliders, ElementsAre("b", "a"));
    EXPECT_EQ(opened.model().surfaces.at(0).whole.expanded.to_string(), "x + y - 1");
    EXPECT_THAT(find_names(opened.scene).used, testing::UnorderedElementsAre("a", "b"));
}

}  // namespace
}  // namespace zeroset::test
