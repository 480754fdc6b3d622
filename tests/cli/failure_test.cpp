#include <csignal>

#include "tests/cli/program.hpp"

namespace zeroset::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr long gibibyte = 1L << 30;

class Failure : public CommandLine {
protected:
    // Also checks that nothing is written, and that the refusal is cheap. Processor time does not depend on the load.
    void expect_refusal(const Words& words, const std::string& cause, int status = 2) const {
        SCOPED_TRACE(::testing::PrintToString(words).substr(0, 200));
        const Words names = folder.names();
        const Outcome outcome = run(words);
        EXPECT_EQ(outcome.status, status);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_LT(outcome.err.size(), 1000);
        EXPECT_EQ(outcome.out, "");
        EXPECT_EQ(folder.names(), names);
        EXPECT_LT(outcome.cpu_seconds, 5);
        EXPECT_LT(outcome.peak_bytes, gibibyte);
    }

    void expect_refusal_of_scene(const std::string& text, const std::string& cause) const {
        folder.write("scene.toml", text);
        expect_refusal({"render", "scene.toml", "-o", "a.png"}, cause);
    }
};

std::string surface(const std::string& equation) { return "[[surface]]\nequation = '" + equation + "'\n"; }

TEST_F(Failure, BadUsageNamesItsCause) {
    folder.write("a.toml", surface("x"));
    expect_refusal({"--colour"}, "--colour");
    expect_refusal({"render", "-o", "a.png"}, "-e FORMULA");
    expect_refusal({"render", "a.toml"}, "-o OUT.png");
    expect_refusal({"render", "a.toml", "-o"}, "--output");
    expect_refusal({"render", "a.toml", "-o", "a.tiff"}, ".png");
    expect_refusal({"render", "a.toml", "-o", "a.jpg", "--transparent"}, "no transparency");
    expect_refusal({"render", "a.toml", "--depth", "a.toml"}, "destroy");
    expect_refusal({"render", "missing.toml", "-o", "a.png"}, "missing.toml");
    expect_refusal({"check", "-e", "x", "+", "y"}, "quotes");
    expect_refusal({"check", "a.toml", "-e", "x"}, "not both");
    expect_refusal({"check", "a.toml", "a.toml"}, "a.toml");
    expect_refusal({"check", "a.toml", "--set", "a"}, "NAME=VALUE");
    expect_refusal({"convert", "a.toml"}, "OUT.toml");
    expect_refusal({"convert", "a.toml", "b.pic"}, ".toml");
    expect_refusal({"animate", "a.toml"}, "-o");
    expect_refusal({"animate", "a.toml", "-o", "a.gif", "--sweep", "a=1"}, "NAME=FROM:TO");
    expect_refusal({"animate", "a.toml", "-o", "a.gif", "--sweep", "a=1:2"}, "'a'");
    expect_refusal({"animate", "a.toml", "-o", "a.gif", "--frames", "0"}, "--frames");
    expect_refusal({"bench", "a.toml", "missing.toml"}, "missing.toml");
    expect_refusal({"bench", "a.toml", "--tune", "--tile", "8"}, "--tune");
    expect_refusal({"singularities", "a.toml", "--budget", "nan"}, "--budget");
}

TEST_F(Failure, BadValuesNameTheirFlag) {
    const auto refuse = [&](const std::string& flag, const Words& values, const std::string& cause = "") {
        for (const std::string& value : values) {
            expect_refusal({"render", "-e", "x", "-o", "a.png", flag, value}, cause.empty() ? flag : cause);
        }
    };
    refuse("--size", {"", "8", "8x", "x8", "0x8", "-8x8", "8x8x8", "8.5x8", "32769x1", "1x99999999999999999999"});
    refuse("--samples", {"0", "-1", "1.5", "many", "4097"});
    refuse("--backend", {"gpu"});
    refuse("--block", {"0x0", "32", "2048x1"});
    refuse("--block", {"64x64"}, "block");
    refuse("--tile", {"24", "128"}, "tile");
    refuse("--working-degree", {"0", "8"});
}

TEST_F(Failure, AMistakeInAFormulaIsShownInPlace) {
    expect_refusal({"check", "-e", "x² + ) + y"}, "\n    x² + ) + y\n         ^\n");
    expect_refusal({"check", "-e", "x^2 + radius"}, "--set");
    expect_refusal_of_scene("\n" + surface("x + )"), "scene.toml:3:17: ");
    expect_refusal_of_scene("[define]\nf = 'y + * 2'\n" + surface("x + f"), "y + * 2\n");
    expect_refusal_of_scene("[[surface]\n", "scene.toml:1:");
}

TEST_F(Failure, AConstantIsNoSurface) {
    for (const char* formula : {"0", "3", "x - x", "1 = 2"}) {
        expect_refusal({"check", "-e", formula}, "no surface");
        expect_refusal({"render", "-e", formula, "-o", "a.png"}, "no surface");
    }
}

TEST_F(Failure, InputPastTheLimitsIsRefusedCheaply) {
    expect_refusal({"check", "-e", "x^65"}, "64");
    expect_refusal({"check", "-e", "(x + y + z + 1)^1000000"}, "64");
    expect_refusal({"check", "-e", "x + 9^(9^(9^9))"}, "formula:1:");
    expect_refusal({"check", "-e", std::string(50000, '(') + "x" + std::string(50000, ')')}, "000");
    expect_refusal({"check", "/dev/zero"}, "8 MiB");
    expect_refusal_of_scene(surface("x") + "#" + std::string(8 << 20, '.'), "8 MiB");
    expect_refusal_of_scene("version = 2\n" + surface("x"), "version");
    expect_refusal_of_scene("[define]\na = 'b'\nb = 'a'\n" + surface("x + a"), "scene.toml:");
    expect_refusal_of_scene("[parameters]\na = nan\n" + surface("x + a"), "scene.toml:2:");
    expect_refusal_of_scene("[camera]\nposition = [0, 0, 0]\n" + surface("x"), "target");

    std::string surfaces;
    for (int i = 0; i < 17; ++i) surfaces += surface("x");
    expect_refusal_of_scene(surfaces, "16");

    for (const char* seed : {"x + y", "3"}) {
        std::string doubling = std::string("[define]\nd0 = '") + seed + "'\n";
        for (int i = 0; i < 99; ++i) {
            const std::string last = "d" + std::to_string(i);
            doubling.append("d" + std::to_string(i + 1)).append(" = '").append(last + " * ").append(last + "'\n");
        }
        expect_refusal_of_scene(doubling + surface("z + d99"), "scene.toml:");
    }
}

TEST_F(Failure, WhatIsNotTheInputsFaultEndsWithOne) {
    expect_refusal({"render", "-e", "x", "-o", "missing/a.png"}, "missing/a.png", 1);
    expect_refusal({"convert", "-e", "x", "missing/a.toml"}, "missing/a.toml", 1);
    expect_refusal({"-e", "x"}, "zeroset: ", 1);  // The viewer, without a display.
    const ScopedEnvironment no_gpu("CUDA_VISIBLE_DEVICES", "");
    expect_refusal({"render", "-e", "x", "-o", "a.png", "--backend", "cuda"}, "CUDA", 1);
    EXPECT_THAT(succeed({"render", "-e", "x", "-o", "a.png", "--size", "1x1"}).err,
                AllOf(HasSubstr("using the CPU"), HasSubstr("instead of the GPU")));
    EXPECT_EQ(run({"check", "-e", "x"}, {.output_path = "/dev/full"}).status, 1);
}

TEST_F(Failure, AFullDiskKeepsTheOldFiles) {
    const std::string scene = test_scene("speed/06-barth-sextic.toml");
    const Words names{"a.gif", "a.png", "a.toml"};
    for (const std::string& name : names) folder.write(name, "old");
    for (const Words& words : {Words{"render", scene, "-o", "a.png", "--size", "64x64"},
                               {"animate", scene, "-o", "a.gif", "--size", "32x32", "--frames", "2"},
                               {"convert", scene, "a.toml"}}) {
        EXPECT_EQ(run(words, {.most_file_bytes = 200}).status, 1) << words[0];
    }
    // The picture fits, and the depths do not.
    const Outcome outcome =
        run({"render", scene, "-o", "a.png", "--depth", "d.npy", "--size", "64x64"}, {.most_file_bytes = 30000});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("d.npy"));
    EXPECT_EQ(folder.names(), names);
    for (const std::string& name : names) EXPECT_EQ(read_file(folder / name), "old");
}

TEST_F(Failure, AnInterruptionKeepsTheOldFile) {
    folder.write("a.png", "old");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        const Outcome outcome =
            run({"render", "-e", "x y - z", "-o", "a.png", "--size", "32768x32768"}, {.signal = signal});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("cancelled"));
    }
    EXPECT_EQ(run({"animate", "-e", "x y - z", "-o", "a.mp4", "--frames", "9999"}, {.signal = SIGINT}).status, 1);
    EXPECT_THAT(folder.names(), ElementsAre("a.png"));
    EXPECT_EQ(read_file(folder / "a.png"), "old");
}

TEST_F(CommandLine, MemoryDoesNotGrowWithThePicturesHeight) {
    const auto peak = [&](const char* size) {
        const std::string speck = "[[surface]]\nequation = 'x'\n[clip]\nradius = 0.01\n[camera]\nposition = [5, 0, 0]";
        return succeed({"render", "-", "-o", "/dev/null", "--samples", "1", "--size", size}, {.input = speck})
            .peak_bytes;
    };
    const long two_strips = peak("32768x128");
    EXPECT_LT(two_strips, gibibyte / 2);
    EXPECT_LT(peak("32768x768"), two_strips + (32 << 20));  // Its pixels alone are 96 MiB.
}

}  // namespace
}  // namespace zeroset::test
