#include "app/formats/save.hpp"

#include <random>

#include "app/formats/toml/updater.hpp"
#include "app/scene/presets.hpp"
#include "tests/formats/support.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {
namespace {

class RandomScenes {
public:
    Scene next() {
        Scene scene{
            .title = text(),
            .description = text(),
            .parameters = {},
            .definitions = {},
            .surfaces = {},
            .curves = {},
            .points = std::vector(below(3), MarkedPoint{vector(), text(), maybe(color()), either(14.0, fraction())}),
            .transform = {},
            .clip = clip(),
            .camera = camera(),
            .lighting = lighting(),
            .axes = flip(),
            .parts_without_area = flip(),
            .line_scale = either(1.0, length()),
            .scale_lines = maybe(flip()),
            .ticks = flip(),
            .flat = flip(),
            .singular_points = static_cast<Scene::SingularPoints>(below(3)),
            .type_size = either(28.0, fraction()),
            .font = text()};
        for (const char* name : {"b", "a", "mu"}) {
            if (flip())
                scene.parameters.push_back({name, either(3.0, 1e22), maybe(-length()), maybe(length()), flip()});
        }
        for (const char* name : {"u", "v"}) {
            if (flip()) scene.definitions[name] = {text()};
        }
        for (int i = below(3); i >= 0; --i) {
            scene.surfaces.push_back(surface());
            if (flip()) scene.surfaces.back().back = scene.surfaces.back().front;
        }
        for (int i = below(3); i > 0; --i) {
            scene.curves.push_back(
                {below(static_cast<int>(scene.surfaces.size())), {text()}, color(), either(3.0, fraction())});
        }
        if (flip()) scene.transform = {glm::dmat3(vector(), vector(), vector()), vector()};
        return scene;
    }

private:
    int below(int count) { return static_cast<int>(random_() % count); }
    bool flip() { return below(2) == 0; }
    double fraction() { return (below(1'000'000) + 1) / 1000003.0; }
    double length() { return std::ldexp(fraction(), below(20) - 10); }
    Vec3 vector() { return {fraction() - 0.5, fraction() - 0.5, fraction() - 0.5}; }
    Color color() { return either(Color(below(256), below(256), below(256)) / 255.0, vector() + 0.5); }

    Material material() {
        if (flip()) return material_presets()[below(static_cast<int>(material_presets().size()))].front;
        return {color(),
                fraction(),
                0.8,
                fraction(),
                length(),
                either(0.0, fraction()),
                maybe(fraction()),
                either(1.0, fraction())};
    }

    Surface surface() {
        return {.equation = {text()},
                .front = material(),
                .back = material(),
                .opacity = either(1.0, fraction()),
                .thickness = either(0.0, fraction()),
                .transmission = either(0.0, 1.0),
                .color_by = {text()},
                .color_map = static_cast<ColorMap>(below(6)),
                .color_min = maybe(-length()),
                .color_max = maybe(length()),
                .legend = flip(),
                .width = either(6.0, fraction())};
    }

    template <class Value>
    Value either(const Value& a, const Value& b) {
        return flip() ? a : b;
    }

    template <class Value>
    std::optional<Value> maybe(const Value& value) {
        return flip() ? std::optional(value) : std::nullopt;
    }

    std::string text() {
        const std::array pieces{"x",  " ", "\"", "\"\"\"", "'",    "\\", "\n", "\r",
                                "\t", "#", "φ",  "😀",      "\x7F", "\f", "]",  "{}"};
        std::string result;
        for (int i = below(6); i > 0; --i) result += pieces[below(pieces.size())];
        return result;
    }

    Clip clip() {
        return {either(Clip::Shape::sphere, Clip::Shape::box), either(Vec3{0}, vector() * 1e9), either(2.0, length()),
                std::vector<FormulaText>(below(3), {text()}), maybe(CuttingPlane{vector(), fraction()})};
    }

    Camera camera() {
        return {either(Camera{}.position, vector()),
                either(Vec3{0}, vector()),
                either(Camera{}.up, vector()),
                either(Camera::Projection::perspective, Camera::Projection::orthographic),
                either(30.0, fraction()),
                either(4.0, length()),
                flip(),
                flip()};
    }

    Lighting lighting() {
        if (flip()) return lighting_presets()[below(static_cast<int>(lighting_presets().size()))].lighting;
        return {static_cast<Lighting::Shading>(below(4)),
                std::vector<Light>(below(4), {vector(), color(), length()}),
                flip(),
                fraction(),
                flip(),
                color(),
                maybe(DepthCue{-length(), length()}),
                maybe(vector()),
                flip(),
                either(Sky{static_cast<Sky::Name>(below(5))}, Sky{.even = color()}),
                either(0.0, fraction()),
                flip(),
                maybe(-length()),
                maybe(color()),
                flip(),
                flip(),
                either(3.0, fraction()),
                either(Color{0}, color())};
    }

    std::mt19937 random_{5};
};

const std::string personal = R"toml(# My cubic.
title = 'Cubic'   # short
author = "me"

[parameters]
a = 1  # the size
n = { value = 3, integer = true }

[[surface]]  # first
equation = "x^n + y^2 + z^2 - a"
material = "gold"
note = "shiny"

[[surface]]
equation = "z"

[camera]
  fov = 40  # wide
)toml";

TEST(Save, AnySceneReadsBackEqual) {
    RandomScenes scenes;
    for (int i = 0; i < 300; ++i) {
        const Scene scene = scenes.next();
        const std::string text = to_toml(scene, Size{3, 4});
        const LoadedScene loaded = read_toml(text, "s.toml");
        ASSERT_TRUE(loaded.scene == scene) << text;
        ASSERT_TRUE(loaded.has_clip && loaded.has_camera && loaded.warnings.empty()) << text;
        ASSERT_TRUE((loaded.size == Size{3, 4}));
    }
}

TEST(Save, DefaultsAreLeftOut) {
    Scene scene = read_formula("x^2 = y").scene;
    scene.camera.position = {5, 4, 3.5};
    EXPECT_EQ(to_toml(scene),
              "version = 1\n\n[[surface]]\nequation = \"x^2 = y\"\n\n[clip]\nradius = 2\n\n[camera]\nposition = [5, 4, "
              "3.5]\n");
}

TEST(Save, ChangesOnlyWhatChanged) {
    Scene scene = read_toml(personal, "s.toml").scene;
    scene.parameters[0].value = 2.5;
    scene.parameters[1].max = 9;
    scene.surfaces[0].opacity = 0.5;
    scene.surfaces.pop_back();
    scene.camera.fov = 35;
    scene.camera.position = {1, 2, 3};
    scene.axes = true;
    EXPECT_EQ(update_toml(personal, scene), R"toml(# My cubic.
title = 'Cubic'   # short
author = "me"
axes = true

[parameters]
a = 2.5  # the size
n = { value = 3, integer = true, max = 9 }

[[surface]]  # first
equation = "x^n + y^2 + z^2 - a"
material = "gold"
note = "shiny"
opacity = 0.5


[camera]
  fov = 35  # wide
  position = [1, 2, 3]

[clip]
radius = 2
)toml");
}

TEST(Save, AnyFileCanBeBroughtToAnyScene) {
    const std::vector<std::string> styles{
        ball_toml,
        ball_toml + "material = 'gold'\n[lighting]\npreset = 'museum'\nenvironment = '#808080'\n",
        "camera.fov = 20\nclip.cut.offset = 1\nsurface = [{ equation = 'x' }]\n",
        ball_toml + "[lighting]\npreset = 'paper'\n[[lighting.lights]]\nintensity = 2\n[clip.cut]\noffset = 1\n",
    };
    RandomScenes scenes;
    for (std::size_t i = 0; i < 60; ++i) {
        Scene before = scenes.next();
        before.parameters.clear();  // Sliders cannot change their order.
        const std::string original = "# kept\n" + (i % 2 == 0 ? to_toml(before) : styles[i / 2 % styles.size()]);
        const Scene scene = scenes.next();
        const std::string text = update_toml(original, scene).value_or("");
        ASSERT_THAT(text, HasSubstr("# kept")) << original << "\nto\n" << to_toml(scene);
        ASSERT_TRUE(read_toml(text, "s.toml").scene == scene) << text;
    }
}

TEST(Save, AsksForANewNameRatherThanLoseSomething) {
    Scene scene = read_toml(personal, "s.toml").scene;
    scene.surfaces.erase(scene.surfaces.begin());
    const TemporaryFolder folder;
    const std::vector<std::pair<std::string, std::string>> files{
        {"unknown-key.toml", personal},
        {"comment.toml", ball_toml + "[camera]\nposition = [\n1, # across\n2, 3]"},
        {"newer.toml", "version = 2\n" + ball_toml},
        {"broken.toml", "[[surface"},
        {"script.pic", "surface = x;"},
        {"formula.txt", "x = 1"},
    };
    for (const auto& [name, text] : files) {
        EXPECT_EQ(save_scene(scene, folder.write(name, text)), SaveResult::needs_new_name) << name;
        EXPECT_EQ(read_file(folder / name), text);
    }
}

TEST(Save, KeepsWindowsLineEndsAndRecreatesALostFile) {
    const TemporaryFolder folder;
    const std::string path = folder.write("a.toml", "\xEF\xBB\xBF# é\r\n[[surface]]\r\nequation = 'x'\r\n");
    const Scene scene = load_file(path).scene;
    ASSERT_EQ(save_scene(scene, path), SaveResult::saved);
    EXPECT_THAT(read_file(path), StartsWith("\xEF\xBB\xBF# é\r\n[[surface]]\r\nequation = 'x'\r\n\r\n[clip]\r\n"));
    EXPECT_TRUE(load_file(path).scene == scene);
    ASSERT_EQ(save_scene(scene, folder / "lost.toml"), SaveResult::saved);
    EXPECT_TRUE(load_file(folder / "lost.toml").scene == scene);
}

TEST(Save, RefusesASceneThatCouldNotBeOpened) {
    const TemporaryFolder folder;
    Scene scene = read_bytes(ball_toml).scene;
    scene.camera.position = scene.camera.target;
    EXPECT_THROW(save_scene_as(scene, folder / "a.toml"), InputError);
    EXPECT_THAT(folder.names(), IsEmpty());
}

}  // namespace
}  // namespace zeroset::test
