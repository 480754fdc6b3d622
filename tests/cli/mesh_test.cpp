#include "tests/cli/program.hpp"

namespace zeroset::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string unit_ball = "x^2 + y^2 + z^2 - 1";

TEST_F(CommandLine, MeshSaysWhatItMade) {
    const Outcome sheet = succeed({"mesh", "-e", "x^2 + y^2 - z^2", "--radius", "1", "-o", "a.obj"});
    EXPECT_THAT(sheet.out, HasSubstr("1 piece, 2 rims, Euler number 1"));
    EXPECT_THAT(read_file(folder / "a.obj"), HasSubstr("\nv 0 0 0 "));

    const Outcome wall = succeed({"mesh", "-e", unit_ball, "-o", "a.stl", "--wall", "4", "--size-mm", "40"});
    EXPECT_THAT(wall.out, AllOf(HasSubstr(" mm, volume "), HasSubstr("1 body, 1 sealed cavity")));
    EXPECT_THAT(wall.err, HasSubstr("--fill"));
    EXPECT_EQ(read_file(folder / "a.stl").size(), 84 + 50 * std::stoul(wall.out));
}

TEST_F(CommandLine, MeshRefusesBadRequestsAndKeepsTheOldFile) {
    folder.write("a.stl", "old");
    for (const auto& [words, cause] :
         std::vector<std::pair<Words, std::string>>{{{"-o", "a.stl"}, "--wall MM or --solid"},
                                                    {{"-o", "a.3mf"}, "cannot be printed"},
                                                    {{"-o", "a.png"}, ".obj, .ply, .glb, .stl or .3mf"},
                                                    {{}, "needs a file"},
                                                    {{"-o", "a.stl", "--wall", "thick"}, "--wall takes a number"},
                                                    {{"-o", "a.stl", "--wall", "0.001"}, "would do"},
                                                    {{"-o", "a.stl", "--solid", "inside"}, "positive or negative"},
                                                    {{"-o", "a.stl", "--wall", "2", "--strut", "3"}, "--solid"},
                                                    {{"-o", "a.obj", "--size-mm", "50"}, "--size-mm needs"}}) {
        Words command{"mesh", "-e", unit_ball};
        command.insert(command.end(), words.begin(), words.end());
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    for (const char* name : {"a.stl", "a.3mf"}) {
        EXPECT_EQ(run({"mesh", "-e", unit_ball, "-o", name, "--wall", "10"}, {.most_file_bytes = 2000}).status, 1)
            << name;
    }
    EXPECT_THAT(folder.names(), ElementsAre("a.stl"));
    EXPECT_EQ(read_file(folder / "a.stl"), "old");
}

}  // namespace
}  // namespace zeroset::test
