#include <cmath>

#include "app/scene/keys.hpp"
#include "app/scene/model.hpp"
#include "app/scene/validate.hpp"
#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {
namespace {

Scene scene_of(const std::string& equation) {
    Scene scene;
    scene.surfaces.push_back({{equation}});
    return scene;
}

// The names of the keys in a value of this type, at any depth.
template <class Value>
void collect_names(std::vector<std::string>& names, const Value& value) {
    if constexpr (HasKeys<Value>) {
        for_each_key<Value>([&](const auto& key) {
            if constexpr (requires { key.name; }) names.emplace_back(key.name);
            if constexpr (requires { key.member; }) collect_names(names, value.*key.member);
        });
    } else if constexpr (requires { requires HasKeys<typename Value::value_type>; }) {
        collect_names(names, typename Value::value_type{});
    }
}

TEST(Keys, AreAllInTheManual) {
    std::vector<std::string> names;
    collect_names(names, Scene{});
    collect_names(names, Material{});
    EXPECT_THAT(names, testing::IsSupersetOf({"size", "preset", "intensity", "normal", "min", "shininess"}));
    const std::string manual = read_file(ZEROSET_SOURCE_DIR "/docs/scenes.md");
    for (const std::string& name : names) {
        const auto has = [&](const std::string& text) { return manual.find(text) != std::string::npos; };
        EXPECT_TRUE(has("`" + name + "`") || has("[" + name + "]") || has(" " + name + " = ") ||
                    has("\n" + name + " = "))
            << name;
    }
}

TEST(Validate, NamesTheKeyAtFaultInASceneMadeInCode) {
    const std::vector<std::pair<std::string, void (*)(Scene&)>> faults{
        {"lighting.lights[1].intensity", [](Scene& s) { s.lighting.lights[1].intensity = std::nan(""); }},
        {"lighting.lights[0].position", [](Scene& s) { s.lighting.lights[0].position = Vec3{0}; }},
        {"lighting.lights[9]", [](Scene& s) { s.lighting.lights.resize(max_lights + 1); }},
        {"lighting.depth_cue",
         [](Scene& s) {
             s.lighting.depth_cue = DepthCue{2, 1};
         }},
        {"surface[0].back_color", [](Scene& s) { s.surfaces[0].back.color.g = 2; }},
        {"surface", [](Scene& s) { s.surfaces.clear(); }},
        {"clip.cut.normal", [](Scene& s) { s.clip.cut = CuttingPlane{Vec3{0}}; }},
        {"camera.position", [](Scene& s) { s.camera.position.x = INFINITY; }},
        {"camera.fov", [](Scene& s) { s.camera.fov = 180; }},
    };
    EXPECT_FALSE(find_fault(scene_of("x")));
    for (const auto& [key, spoil] : faults) {
        Scene scene = scene_of("x");
        spoil(scene);
        EXPECT_EQ(find_fault(scene).value_or(SceneFault{}).key, key);
    }
}

TEST(Model, ConstantsAreAllowedUnlessAskedOtherwise) {
    const Scene scene = scene_of("x - x");
    const Model model = build_model(scene);
    EXPECT_THAT(refusal([&] { require_nonconstant(scene, model); }), HasSubstr("holds everywhere"));
}

}  // namespace
}  // namespace zeroset::test
