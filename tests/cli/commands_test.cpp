#include <nlohmann/json.hpp>

#include <cmath>

#include "tests/cli/program.hpp"

namespace zeroset::test {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const std::string ball = "x^2 + y^2 + z^2 - 1";

// The words of a text that start with two hyphens.
Words flags_in(const std::string& text) {
    Words flags;
    for (std::size_t at = text.find("--"); at != std::string::npos; at = text.find("--", at + 2)) {
        flags.push_back(text.substr(at, text.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", at) - at));
    }
    return flags;
}

TEST_F(CommandLine, EveryCommandAndFlagIsInTheHelpAndInBothManuals) {
    EXPECT_THAT(succeed({"--version"}).out, ::testing::MatchesRegex("zeroset [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    const std::string overview = succeed({"--help"}).out;
    std::string help = overview;
    for (const char* command : {"render", "check", "bench", "convert", "animate", "mesh", "singularities"}) {
        EXPECT_THAT(overview, HasSubstr(command));
        help += succeed({command, "--help"}).out;
    }
    std::string manual_page = read_file(ZEROSET_SOURCE_DIR "/packaging/zeroset.1.in");
    std::erase(manual_page, '\\');
    const std::string docs = read_file(ZEROSET_SOURCE_DIR "/docs/command-line.md");
    EXPECT_THAT(flags_in(help), ::testing::Contains("--working-degree"));
    for (const std::string& flag : flags_in(help)) {
        EXPECT_NE(manual_page.find(flag), std::string::npos) << flag;
        EXPECT_NE(docs.find(flag), std::string::npos) << flag;
    }
}

TEST_F(CommandLine, CheckGivesDegreeExpansionAndParameters) {
    const Outcome outcome = succeed({"check", "-e", "x^2 + y^2 = a b", "--set", "a=1/4", "--set", "b=4", "--json"});
    EXPECT_EQ(json::parse(outcome.out), json::parse(R"({"surfaces": [{"degree": 2, "expanded": "x^2 + y^2 - 1"}],
                                                        "parameters": {"a": 0.25, "b": 4.0}})"));
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(succeed({"check", "-e", "(x - 1)^2 y"}).out,
                AllOf(HasSubstr("degree 3"), HasSubstr("without repeated factors: degree 2")));
}

TEST_F(CommandLine, FlagsCorrectTheFrameAndSetAnyKey) {
    const Words flags{"--radius", "3/2", "--center", "-1,0, 1/4", "--view", "[0,-2,0]", "--with", "clip.shape=box"};
    Words convert{"convert", "-e", ball, "-"};
    convert.insert(convert.end(), flags.begin(), flags.end());
    EXPECT_THAT(succeed(convert).out, AllOf(HasSubstr("radius = 1.5"), HasSubstr("center = [-1, 0, 0.25]"),
                                            HasSubstr("shape = \"box\""), HasSubstr("position = [-1, -")));
    for (const Words& bad : {Words{"--radius", "0"}, Words{"--radius", "big"}, Words{"--center", "1,2"},
                             Words{"--center", "1,2,x"}, Words{"--view", "0,0,0"}, Words{"--with", "clip.radios=1"}}) {
        const Outcome outcome = run({"check", "-e", ball, bad[0], bad[1]});
        EXPECT_EQ(outcome.status, 2) << bad[1];
        EXPECT_THAT(outcome.err, HasSubstr(bad[0]));
    }
    EXPECT_THAT(run({"check", "-e", ball, "--with", "surface.equation=x^2 + * y"}).err, HasSubstr("x^2 + * y"));
}

TEST_F(CommandLine, AFormulaMayLookLikeAFlagOrAList) {
    const auto expanded = [&](const Words& words) {
        return json::parse(succeed(words).out)["surfaces"][0]["expanded"];
    };
    EXPECT_EQ(expanded({"check", "-e", "-x^2 + y", "--json"}), "-x^2 + y");
    EXPECT_EQ(expanded({"check", "--json", "-e", "-x"}), "-x");
    EXPECT_EQ(expanded({"check", "--json", "-e", "--x"}), "x");
    EXPECT_EQ(expanded({"check", "--json", "--equation=-h x", "--set", "h=-1"}), "x");
    EXPECT_EQ(expanded({"check", "--json", "-e", "-h x", "--set", "h=1"}), "-x");
    EXPECT_EQ(expanded({"check", "--json", "-e", "[chebyshev(2, x)]"}), "2*x^2 - 1");
}

TEST_F(CommandLine, ReadsStandardInputAndFilesOfAnyName) {
    const std::string expected = succeed({"check", "-e", ball, "--json"}).out;
    EXPECT_EQ(succeed({"check", "-", "--json"}, {.input = ball + "\n"}).out, expected);
    EXPECT_EQ(succeed({"check", "--json", "-"}, {.input = "[[surface]]\nequation = '" + ball + "'"}).out, expected);
    for (const char* name : {"Fläche, 球.TXT", "render", "[a,b]"}) {
        folder.write(name, ball);
        EXPECT_EQ(succeed({"check", name, "--json"}).out, expected) << name;
    }
}

TEST_F(CommandLine, WarnsOfMisspeltKeysAndKeepsTitlesText) {
    folder.write("a.toml", "title = \"a\\u001b[2J {} %s\"\n[[surface]]\nequation = 'x'\n[clip]\nradus = 1\n");
    const Outcome outcome = succeed({"check", "a.toml"});
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.toml:5:"), HasSubstr("radius")));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("{} %s"), Not(HasSubstr("\x1b"))));
}

TEST_F(CommandLine, RenderWritesAllThreeFilesAndNamesItsBackEnd) {
    const Outcome outcome = succeed({"render", "-e", ball, "-o", "a.png", "--size", "33x21", "--depth", "d.npy",
                                     "--normals", "n.npy", "--transparent"});
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, ::testing::AnyOf(HasSubstr("using CUDA"), HasSubstr("instead of the GPU: ")));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(" 0 unsettled pixels"), Not(HasSubstr("warning"))));
    EXPECT_THAT(folder.names(), ElementsAre("a.png", "d.npy", "n.npy"));
    const Image picture = image("a.png");
    EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(33, 21));
    EXPECT_EQ(picture.at(0, 0) >> 24, 0);
    EXPECT_EQ(picture.at(16, 10) >> 24, 255);
    const std::vector<double> depth = decode_npy(read_file(folder / "d.npy")).values;
    ASSERT_EQ(depth.size(), 33 * 21);
    EXPECT_TRUE(std::isinf(depth[0]) && std::isfinite(depth[10 * 33 + 16]));
    EXPECT_EQ(decode_npy(read_file(folder / "n.npy")).values.size(), 3 * 33 * 21);
}

TEST_F(CommandLine, RenderIsAntiAliasedByDefaultAndTuningKeepsThePicture) {
    const auto partly_covered = [&](Words words) {
        words.insert(words.begin(), {"render", "-e", ball, "-o", "-", "--size", "24x24", "--transparent"});
        const Image picture = decode_png(succeed(words).out);
        return std::count_if(picture.pixels.begin(), picture.pixels.end(),
                             [](std::uint32_t pixel) { return pixel >> 24 != 0 && pixel >> 24 != 255; });
    };
    EXPECT_GT(partly_covered({}), 20);
    EXPECT_EQ(partly_covered({"--samples", "1"}), 0);
    EXPECT_EQ(partly_covered({"--block", "8x4", "--tile", "16", "--working-degree", "2"}), partly_covered({}));
}

TEST_F(CommandLine, RenderSaysWhenNothingIsInView) {
    folder.write("a.toml", "[[surface]]\nequation = 'x - 5'\n[clip]\nradius = 1\n");
    EXPECT_THAT(succeed({"render", "a.toml", "-o", "a.png", "--size", "8x8"}).err, HasSubstr("Nothing is in view"));
}

TEST_F(CommandLine, ShowWorkGivesAnotherPictureAndALegend) {
    succeed({"render", "-e", ball, "-o", "a.png", "--size", "16x16"});
    EXPECT_THAT(succeed({"render", "a.png", "-o", "b.png", "--show-work"}).err, HasSubstr("  #"));
    EXPECT_FALSE(image("a.png") == image("b.png"));
}

TEST_F(CommandLine, APictureOrAConvertedSceneGivesTheSamePictureAgain) {
    for (const char* scene : {"speed/04-kummer.toml", "surf/06-barth-sextic.pic"}) {
        succeed({"render", test_scene(scene), "-o", "a.png", "--size", "40x30", "--samples", "2"});
        succeed({"render", "a.png", "-o", "b.png", "--samples", "2"});
        EXPECT_TRUE(image("a.png") == image("b.png")) << scene;
        succeed({"convert", test_scene(scene), "c.toml"});
        succeed({"render", "c.toml", "-o", "c.png", "--size", "40x30", "--samples", "2"});
        EXPECT_TRUE(image("a.png") == image("c.png")) << scene;
    }
}

TEST_F(CommandLine, ConvertOntoItsSourceKeepsComments) {
    folder.write("a.toml", "# My notes\n[parameters]\nr = 1\n[[surface]]\nequation = 'x^2 + y^2 + z^2 - r'\n");
    succeed({"convert", "a.toml", "./a.toml", "--set", "r=2"});
    EXPECT_THAT(read_file(folder / "a.toml"), StartsWith("# My notes"));
    EXPECT_EQ(json::parse(succeed({"check", "a.toml", "--json"}).out)["parameters"]["r"], 2);
    EXPECT_THAT(succeed({"convert", "-e", ball, "-"}).out, HasSubstr(ball));
}

TEST_F(CommandLine, AnimateKeepsAGrowingSurfaceInView) {
    succeed({"animate", "-e", "x^2 + y^2 + z^2 = r^2", "--sweep", "r=1:2*2", "--frames", "2", "-o", "f.png", "--size",
             "40x40", "--samples", "1", "--transparent"});
    const auto covered = [&](const char* name) {
        const Image picture = image(name);
        return std::count_if(picture.pixels.begin(), picture.pixels.end(),
                             [](std::uint32_t p) { return p >> 24 != 0; });
    };
    EXPECT_GT(covered("f-0000.png"), 10);
    EXPECT_GT(covered("f-0001.png"), 10 * covered("f-0000.png"));
    EXPECT_EQ(json::parse(succeed({"check", "f-0001.png", "--json"}).out)["parameters"]["r"], 4);
}

TEST_F(CommandLine, AnimateTurnsByDefault) {
    succeed({"animate", "-e", "x y - z", "--frames", "3", "-o", "turn", "--size", "16x16", "--samples", "1"});
    EXPECT_THAT(folder.names(), ElementsAre("turn", "turn/0000.png", "turn/0001.png", "turn/0002.png"));
    EXPECT_FALSE(image("turn/0000.png") == image("turn/0001.png"));
}

TEST_F(CommandLine, BenchReportsEachScene) {
    const Words scenes{test_scene("speed/04-kummer.toml"), folder.write("\"ball\".txt", ball)};
    const json results = json::parse(
        succeed({"bench", scenes[0], scenes[1], "--size", "32x24", "--backend", "cpu", "--stages", "--json"}).out);
    ASSERT_EQ(results.size(), 2);
    for (std::size_t i = 0; i < 2; ++i) {
        EXPECT_EQ(results[i].at("scene"), scenes[i]);
        EXPECT_EQ(results[i].at("backend"), "cpu");
        EXPECT_NE(results[i].at("device"), "");
        EXPECT_GT(results[i].at("ms").get<double>(), 0);
        EXPECT_GT(results[i].at("stages").at("tiles").get<double>(), 0);
        EXPECT_GT(results[i].at("cells").get<int>(), 0);
        EXPECT_EQ(results[i].at("unsettled_pixels"), 0);
    }
}

TEST_F(CommandLine, BenchTunes) {
    EXPECT_THAT(succeed({"bench", "-e", ball, "--size", "16x16", "--tune"}).out,
                AllOf(HasSubstr("frames a second"), HasSubstr("block \\ tile"), HasSubstr("best")));
    const json sweep =
        json::parse(succeed({"bench", "-e", ball, "--size", "16x16", "--tune", "--json"}).out)[0]["sweep"];
    EXPECT_EQ(sweep.at("rows").at(0).at("ms").size(), sweep.at("tiles").size());
}

TEST_F(CommandLine, SingularitiesListsPointsAndCurves) {
    const std::string cone = "(x - 1/2)^2 + y^2 - z^2";
    const json locus = json::parse(succeed({"singularities", "-e", cone, "--json"}).out);
    EXPECT_EQ(locus.at("complete"), true);
    EXPECT_EQ(locus.at("curves"), json::array());
    ASSERT_EQ(locus.at("points").size(), 1);
    const json& point = locus["points"][0];
    EXPECT_EQ(point.at("surface"), 0);
    EXPECT_EQ(point.at("multiplicity"), 2);
    EXPECT_EQ(point.at("node"), true);
    EXPECT_NEAR(point.at("position").at(0).get<double>(), 0.5, 1e-9);
    EXPECT_THAT(succeed({"singularities", "-e", cone}).out, StartsWith("1 singular point (1 node) and 0"));

    const json circle = json::parse(succeed({"singularities", "-e", "(x^2 + y^2 - 1)^2 + z^2", "--json"}).out);
    ASSERT_EQ(circle.at("curves").size(), 1);
    const json& vertex = circle["curves"][0].at("polyline").at(3);
    EXPECT_NEAR(std::hypot(vertex.at(0).get<double>(), vertex.at(1).get<double>()), 1, 1e-6);
}

TEST_F(CommandLine, SingularitiesNamesPointsAndSaysWhereItLooked) {
    const json near = json::parse(succeed({"singularities", "-e", "x^2 + y^3 + z^5", "--radius", "3", "--json"}).out);
    EXPECT_EQ(near.at("region").at("shape"), "sphere");
    EXPECT_EQ(near.at("region").at("radius"), 3);
    EXPECT_EQ(near.at("points").at(0).at("type"), "E8");
    EXPECT_EQ(near.at("points").at(0).at("milnor"), 8);

    const json all = json::parse(succeed({"singularities", "-e", "x*y*z = 1", "--everywhere", "--json"}).out);
    ASSERT_EQ(all.at("at_infinity").size(), 3);
    EXPECT_EQ(all["at_infinity"][0].at("direction"), json::array({0, 0, 1}));
}

TEST_F(CommandLine, SingularitiesSaysWhenItsBudgetRanOut) {
    const Outcome outcome =
        succeed({"singularities", test_scene("speed/16-chmutov.toml"), "--budget", "0.001", "--json"});
    EXPECT_EQ(json::parse(outcome.out).at("complete"), false);
    EXPECT_THAT(outcome.err, HasSubstr("incomplete"));
}

TEST_F(CommandLine, CurvesAreCheckedListedAndDrawn) {
    const json curve = json::parse(succeed({"check", "-e", "ideal(x z, y z)", "--json"}).out)["surfaces"][0];
    EXPECT_EQ(curve["expanded"], "z");
    EXPECT_EQ(curve["curves"][0]["equations"][1]["expanded"], "y");
    EXPECT_THAT(succeed({"singularities", "--flat", "-e", "y^2 = x^3"}).out,
                HasSubstr("multiplicity 2, A2, Milnor number 2"));
    EXPECT_EQ(run({"singularities", "-e", "x y = z = 0"}).status, 2);
    EXPECT_THAT(run({"animate", "--flat", "-e", "x y", "-o", "turn.png"}).err, HasSubstr("does not turn"));
    succeed({"render", "--flat", "-e", "y^2 = x^3", "--label-singular", "--size", "64x64", "-o", "cusp.jpg"});
    EXPECT_THAT(read_file(folder / "cusp.jpg"), StartsWith("\xFF\xD8\xFF"));
}

}  // namespace
}  // namespace zeroset::test
