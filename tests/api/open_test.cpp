#include "app/api/open.hpp"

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

TEST(Names, UnknownOnesBecomeSlidersAtOne) {
    const OpenedScene opened = open_scene(read_formula("b*x + a*y - b"), {.unknown_names_become_sliders = true});
    EXPECT_THAT(opened.new_sliders, ElementsAre("b", "a"));
    EXPECT_EQ(opened.model().surfaces.at(0).whole.expanded.to_string(), "x + y - 1");
    EXPECT_THAT(find_names(opened.scene).used, testing::UnorderedElementsAre("a", "b"));
}

}  // namespace
}  // namespace zeroset::test
