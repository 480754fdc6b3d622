#include "app/api/overrides.hpp"

#include <random>

#include "app/formats/save.hpp"
#include "app/formats/toml/scene_file.hpp"
#include "tests/api/opening.hpp"

namespace zeroset::test {
namespace {

Scene with(const std::string& source, const Overrides& overrides) {
    return open_scene(load_bytes(source, "s.toml"), {.overrides = overrides}).scene;
}

Vec3 view_of(const Scene& scene) { return glm::normalize(scene.camera.position - scene.camera.target); }

// A "KEY=VALUE" for each value in the tree.
void list_settings(const TomlNode& node, const std::string& path, std::vector<std::string>& settings) {
    const bool holds_tables = !node.items.empty() && node.items[0].type == TomlNode::Type::table;
    if (node.type == TomlNode::Type::table) {
        for (const TomlNode& item : node.items) {
            list_settings(item, path.empty() ? item.key : path + "." + item.key, settings);
        }
    } else if (holds_tables) {
        for (std::size_t i = 0; i < node.items.size(); ++i) {
            list_settings(node.items[i], path + "[" + std::to_string(i) + "]", settings);
        }
    } else {
        settings.push_back(path + "=" + format_value(node));
    }
}

TEST(Overrides, EveryKeyOfAFileCanBeSet) {
    const Scene wanted = open_bytes(R"(
        title = 'A "title", with = and #'
        axes = true
        parameters = { a = { value = 2, min = 1, max = 3, integer = true } }
        define = { r = 'x^2 + y^2' }
        surface = [{ equation = 'r - a', back_color = '#102030' }, { equation = 'z', opacity = 0.25 }]
        curve = [{ equation = 'x', surface = 1, width = 5 }]
        transform = { matrix = [[1, 2, 0], [0, 1, 0], [0, 0, 3]], offset = [1, 0, 0] }
        clip = { shape = 'box', radius = 3, inequalities = ['1 - z', 'y'], cut = { normal = [0, 1, 0], offset = 1 } }
        camera = { position = [1, 2, 9], projection = 'orthographic', height = 7 }
        lighting = { shadows = true, depth_cue = { bright = 1, dark = 20 } })")
                             .scene;
    Overrides overrides;
    list_settings(every_key_of(wanted), "", overrides.keys);
    std::erase(overrides.keys, "version=1");
    EXPECT_GT(overrides.keys.size(), 50);
    EXPECT_EQ(to_toml(with(ball_toml, overrides), {}), to_toml(wanted, {}));
}

TEST(Overrides, ValuesMayBeBare) {
    const Scene scene =
        with(ball_toml, {{"title=One, two", "description=12", "surface[1].equation = z - 1/2", "surface.opacity=0.5",
                          "surface[0].color=#ff0000", "camera.up=0, 1, 0", "clip.center[2]=0.5", "clip.shape=box",
                          "clip.inequalities=1-z", "clip.inequalities[1]=x", "transform.matrix[0][1]=2"}});
    EXPECT_EQ(scene.title, "One, two");
    EXPECT_EQ(scene.description, "12");
    EXPECT_EQ(scene.surfaces.at(1).equation.text, "z - 1/2");
    EXPECT_EQ(scene.surfaces[0].opacity + scene.surfaces[1].opacity, 1);
    EXPECT_EQ(scene.surfaces[0].back.color, Color(1, 0, 0));
    EXPECT_EQ(scene.camera.up, Vec3(0, 1, 0));
    EXPECT_EQ(scene.clip.center, Vec3(0, 0, 0.5));
    EXPECT_EQ(scene.clip.shape, Clip::Shape::box);
    EXPECT_EQ(scene.clip.inequalities.size(), 2);
    EXPECT_EQ(scene.transform.matrix * Vec3(0, 1, 0), Vec3(2, 1, 0));
    EXPECT_EQ(with(ball_toml, {{"lighting.preset=paper"}}).lighting,
              open_bytes(ball_toml + "[lighting]\npreset = 'paper'").scene.lighting);
}

TEST(Overrides, MistakesAreNamed) {
    for (const auto& [setting, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"camera.fov", "KEY=VALUE"},
             {"camera..fov=1", "is no key"},
             {"camera.fow=20", "'fov'"},
             {"camera.fov=wide", "must be a number"},
             {"camera.fov=200", "fov"},
             {"clip.shape=ball", "\"sphere\" or \"box\""},
             {"clip.center=1,2", "three numbers"},
             {"surface[2].opacity=1", "index from 0 to 1"},
             {"surface[1].opacity=1", "'equation' is missing"},
             {"curve.width=1", "curve[0]"},
         }) {
        const Overrides overrides{{setting}};
        EXPECT_THAT(refusal([&] { with(ball_toml, overrides); }), HasSubstr(cause)) << setting;
    }
}

TEST(Overrides, ScrambledSettingsAreTakenOrRefused) {
    const std::vector<std::string> steps{
        "surface", ".surface", "clip", "lighting", "parameters", "transform", ".lights", ".center", ".matrix", ".cut",
        ".color",  ".a",       "[0]",  "[1]",      "[-1]",       "[1e99]",    "[",       ".",       ".0",      "size"};
    const std::vector<std::string> values{"",  "1", "1,0,0",   "[]",          "{}", "[{}]",
                                          "x", "'", "{a.b=1}", "{color.0=1}", "nan"};
    std::mt19937 random(5);
    int taken = 0;
    for (int i = 0; i < 4000; ++i) {
        std::string setting;
        for (auto count = 1 + random() % 3; count > 0; --count) setting += steps[random() % steps.size()];
        LoadedScene loaded = read_formula("x");
        try {
            apply_overrides(loaded, {{setting + "=" + values[random() % values.size()]}});
            ++taken;
        } catch (const InputError&) {
            EXPECT_EQ(loaded.scene, read_formula("x").scene) << setting;
        }
    }
    EXPECT_GT(taken, 20);
}

TEST(Overrides, FramingKeepsWhatTheyGive) {
    const std::string far_ball = "[[surface]]\nequation = '(x - 50)^2 + y^2 + z^2 = 1'\n";
    EXPECT_EQ(with(far_ball, {.radius = 60}).clip, (Clip{.radius = 60}));
    const Scene centred = with(far_ball, {.center = Vec3{48, 0, 0}});
    EXPECT_EQ(centred.clip.center, Vec3(48, 0, 0));
    EXPECT_NEAR(centred.clip.radius, 3.2, 0.2);
    for (const Vec3& view : {Vec3{1, -2, 0.5}, Vec3{0, 0, 1}, Vec3{0, 0, -1e-200}, Vec3{1e200, 0, 0}}) {
        const Scene scene = with(far_ball, {.view = view});
        const Vec3 unit = glm::normalize(view / (std::abs(view.x) + std::abs(view.z)));
        EXPECT_LT(glm::distance(view_of(scene), unit), 2e-3);
        EXPECT_EQ(scene.camera.target, Vec3(50, 0, 0));
    }
}

TEST(Overrides, AViewTakesTheScenesCameraRoundItsTarget) {
    const Scene scene = with(ball_toml + "[camera]\nposition = [1, 3, 4]\ntarget = [1, 0, 0]", {.view = Vec3{0, 0, 2}});
    EXPECT_EQ(scene.camera, (Camera{.position = {1, 0, 5}, .target = {1, 0, 0}, .up = {0, 1, 0}}));
}

}  // namespace
}  // namespace zeroset::test
