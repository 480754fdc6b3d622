#include <glm/trigonometric.hpp>

#include "app/formats/save.hpp"
#include "tests/formats/support.hpp"
#include "tests/support/files.hpp"

namespace zeroset::test {
namespace {

void expect_near(const Vec3& actual, const Vec3& expected) {
    EXPECT_LT(glm::distance(actual, expected), 1e-9) << actual.x << " " << actual.y << " " << actual.z;
}

// In the formulas' coordinates: the point at (u, v) of the view, from -1 to 1, in the plane of the camera's target.
Vec3 seen_at(const Scene& scene, double u, double v) {
    const Camera& camera = scene.camera;
    const Vec3 forward = camera.target - camera.position;
    const Vec3 right = glm::normalize(glm::cross(forward, camera.up));
    const double half = camera.projection == Camera::Projection::orthographic
                            ? camera.height / 2
                            : glm::length(forward) * std::tan(glm::radians(camera.fov) / 2);
    const Vec3 point = camera.target + half * (u * right + v * glm::normalize(glm::cross(right, forward)));
    return scene.transform.matrix * point + scene.transform.offset;
}

bool passes_inequalities(const ReadScene& opened, const Vec3& p) {
    return std::all_of(opened.model.inequalities.begin(), opened.model.inequalities.end(), [&](const Form& form) {
        const auto exact = Rational::from_double;
        return form.expanded.evaluate({exact(p.x), exact(p.y), exact(p.z)}).sign() >= 0;
    });
}

ReadScene jsurf(const std::string& text) { return read_bytes(text, "s.jsurf"); }
ReadScene pic(const std::string& text) { return read_bytes(text, "s.pic"); }

const std::string quarter_turn = "0 -1 0 0  1 0 0 0  0 0 1 0  0 0 0 1";

TEST(Jsurf, BecomesAnOrdinaryScene) {
    const ReadScene opened =
        jsurf("surface_equation=x^2+a*y\nsurface_parameter_a=0.1\nscale_factor=1\nrotation_matrix=" + quarter_turn +
              "\ncamera_transform=1 0 0 0 0 1 0 0 0 0 1 -1 0 0 0 1\nbackground_color=1 0.5 0\n"
              "front_material_ambient_intensity=0.4\nback_material_ambient_intensity=0.7\n"
              "front_material_specular_iIntensity=0.5\nback_material_color=0 1 0\n"
              "light_status_3=ON\nlight_position_3=1 2 100\nlight_intensity_3=0.5\nlight_status_4=OFF\n");
    const Scene& scene = opened.scene;
    EXPECT_TRUE((scene.parameters == std::vector<Parameter>{{"a", 0.1F, 0, 1}}));
    EXPECT_TRUE(scene.transform == Transform{});
    EXPECT_EQ(scene.clip.radius, 10);
    expect_near(seen_at(scene, 1, 0.5), {-5, 10, 0});
    EXPECT_TRUE((scene.surfaces[0].back == Material{{0, 1, 0}, 0.4, 0.23232, 0.9, 1}));
    EXPECT_EQ(scene.surfaces[0].front.specular, 0.9);
    ASSERT_EQ(scene.lighting.lights.size(), 1U);
    expect_near(scene.lighting.lights[0].position + scene.camera.position, {10, 20, 1010});
    EXPECT_EQ(scene.lighting.shading, Lighting::Shading::classic);
    EXPECT_FALSE(scene.parts_without_area);
    EXPECT_THAT(warnings(opened), IsEmpty());
    EXPECT_TRUE(read_toml(to_toml(scene), "").scene == scene);
}

TEST(Jsurf, JavaPropertiesSyntax) {
    const ReadScene opened = jsurf(
        "! note \\\nsurface_equation=z\n  surface\\_equation : x \\\r\n   + y\n"
        "surface_title S\\u00fc\\u00df "
        "\\ud83d\\ude00\\=\nsurface_parameter_a=2\nsurface_parametermin_a=-3\nscale_factr=1");
    EXPECT_EQ(expansion(opened), "x + y");
    EXPECT_EQ(opened.scene.title, "Süß 😀=");
    EXPECT_EQ(opened.scene.parameters[0].min, -3);
    EXPECT_EQ(opened.scene.lighting.lights.size(), 3U);
    EXPECT_THAT(warnings(opened), ElementsAre(HasSubstr("did you mean 'scale_factor'")));
}

TEST(Jsurf, ItsOwnFunctionsAndGrammar) {
    EXPECT_EQ(expansion(jsurf("surface_equation=neg(2)^2*x+y/neg (neg(1))+((z))*-floor(1.5)")), "4*x + y - z");
    EXPECT_EQ(expansion(jsurf("surface_equation=2^3^2*x+abs(-2.)*sign(.5)*ceil(1e-3)*y+-z^(2)")), "-z^2 + 512*x + 2*y");
    EXPECT_EQ(expansion(jsurf("surface_equation=x*2^(1+1)^1e+0^neg(1)-y^2+z/1^2^3")), "-y^2 + 4*x + z");
    EXPECT_EQ(expansion(jsurf("surface_equation=pi*x+x2\nsurface_parameter_pi=3\nsurface_parameter_x2=5")), "3*x + 5");
}

TEST(Jsurf, AViewSavedTwiceCountsOnce) {
    const std::string duplicate = "surface_equation=x\ntransform_matrix=" + quarter_turn +
                                  "\nsurface_transform_matrix=10 0 0 0 0 10 0 0 0 0 10 0 0 0 0 1\n";
    expect_near(seen_at(jsurf(duplicate).scene, 1, 0), {0, 10, 0});
    expect_near(seen_at(jsurf(duplicate + "scale_factor=1\nrotation_matrix=" + quarter_turn).scene, 1, 0), {0, 10, 0});
}

TEST(Jsurf, UnevenMatricesKeepTheirShape) {
    const ReadScene opened = jsurf("surface_equation=x\nrotation_matrix=2 0 0 0 0 1 0 0 0 0 0.5 0 0 0 0 1");
    expect_near(seen_at(opened.scene, 1, 1), {2, 1, 0});
    EXPECT_TRUE(passes_inequalities(opened, {0.9, 0, 0}));
    EXPECT_FALSE(passes_inequalities(opened, {1.1, 0, 0}));
}

TEST(Jsurf, MistakesAreNamed) {
    EXPECT_THAT(refusal("scale_factor=1", "s.jsurf"), HasSubstr("'surface_equation' is missing"));
    EXPECT_THAT(refusal("surface_equation=x+\\\n  y+?", "s.jsurf"), StartsWith("s.jsurf:2:5:"));
    for (const char* line :
         {"scale_factor=NaN", "scale_factor=400", "rotation_matrix=1 2 3", "camera_type=FISH",
          "surface_parameter_a=1e39", "a=\\u12", "rotation_matrix=0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0"}) {
        EXPECT_THAT(refusal(std::string("surface_equation=x\n") + line, "s.jsurf"), StartsWith("s.jsurf:2:")) << line;
    }
}

TEST(Pic, SurfsOwnArithmetic) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"-x^2 + y", "x^2 + y"},
        {"0 - x^2", "-x^2"},
        {"-2^2*x", "4*x"},
        {"2^3^2*x", "64*x"},
        {"7/2*x*2", "7*x"},
        {"(1/3*x)*3 + (7 % 4)", "x + 3"},
        {"x + 2^-1 + (1 < 2 && 2 <= 1 || 3 != 4) + no + yes", "x + 2"},
        {"diff(x^3*y, x) + deg(x*y) + len((x + y)^2)", "3*x^2*y + 5"},
        {"hesse(x^3 + y^3 + z^3 + 1)", "1296*x*y*z"},
        {"hessian_curve(x^3 + y^3 + 1)", "216*x*y"},
        {"x + rotate(y, arccos(0), xAxis)", "x + z"},
        {"y + rotate(x, arccos(0), yAxis)", "y + z"},
        {"z + rotate(x, arccos(0), zAxis)", "y + z"},
        {"pow(2, 3)*sqrt(4)*x", "16*x"},
    };
    for (const auto& [formula, expected] : cases) {
        EXPECT_EQ(expansion(pic("surface = " + formula + "; draw_surface;")), expected) << formula;
    }
}

TEST(Pic, IntsWrapWithAWarning) {
    const ReadScene opened = pic("surface = 4294967298*x;");
    EXPECT_EQ(expansion(opened), "2*x");
    EXPECT_THAT(warnings(opened), ElementsAre(HasSubstr("wraps")));
}

TEST(Pic, LoopsRunAndTheLastDrawingCounts) {
    const ReadScene opened =
        pic("int i = 0; poly p = 1; goto again; p = 0;\n"
            "again: p = p*(x - i); surface = p; draw_surface; i = i + 1; if (i < 3) goto again;\n"
            "surface = y; width = 7;");
    EXPECT_EQ(expansion(opened), "x^3 - 3*x^2 + 2*x");
    EXPECT_TRUE((opened.size == Size{200, 200}));
    EXPECT_THAT(warnings(opened), ElementsAre(HasSubstr("several pictures")));
}

TEST(Pic, ViewFollowsTheOrderOfItsSteps) {
    const std::string view =
        "surface = x; rot_z = arccos(0); origin_x = 1; scale_x = 0.2; scale_y = 0.2; scale_z = 0.2;";
    const Scene even = pic(view).scene;
    EXPECT_TRUE(even.transform == Transform{});
    EXPECT_EQ(even.clip.radius, 2);
    expect_near(seen_at(even, 1, 0), {-1, -2, 0});
    expect_near(seen_at(pic(view + "scale_y = 0.5; perspective = central;").scene, 1, 1), {4, -2, 0});
    expect_near(seen_at(pic(view + "first = scale; third = translate;").scene, 1, 0), {0, -1.8, 0});
    expect_near(seen_at(pic(view + "scale_x = -0.2;").scene, 1, 0), {-1, 2, 0});
}

TEST(Pic, ARotatedSurfaceKeepsItsFormula) {
    const ReadScene opened =
        pic("surface = x^2 + y; surface = rotate(surface, arccos(0), zAxis); clip = cube; center_x = 10;");
    EXPECT_EQ(opened.scene.surfaces[0].equation.text, "x^2 + y");
    expect_near(seen_at(opened.scene, 1, 0), {0, -10, 0});
    EXPECT_TRUE(passes_inequalities(opened, {0, -19, 0}));
    EXPECT_FALSE(passes_inequalities(opened, {1, 1, 0}));
}

TEST(Pic, ClipShapes) {
    const std::vector<std::tuple<std::string, Vec3, Vec3>> inside_and_outside{
        {"clip = cube; radius = 2;", {1.9, -1.9, 1.9}, {0, -2.1, 0}},
        {"clip = octahedron; radius = 2;", {0.6, -0.6, 0.6}, {-0.7, 0.7, -0.7}},
        {"clip = cylinder; radius = 2;", {1.4, 1.9, 1.4}, {1.5, 0, 1.5}},
        {"clip = 7; clip_surface = 1 - x; clip_surface12 = y;", {0.5, 1, 0}, {0.5, -1, 0}},
        {"clip = tetrahedron; radius = 2;", {1.9, 1.9, 1.9}, {0.7, 0.7, -0.7}},
        {"clip = dodecahedron; radius = 2;", {1.15, 1.15, 1.15}, {0, 0.85, 1.37}},
        {"clip = icosahedron; radius = 2;", {0, 1.04, 1.69}, {0.93, 0.93, 0.93}},
        {"clip = none;", {12, 0, 9}, {0, 0, -11}},
        {"clip_front = 1; scale_z = 2;", {0, 0, 1.9}, {0, 0, 2.1}},
    };
    for (const auto& [script, inside, outside] : inside_and_outside) {
        const ReadScene opened = pic("surface = x;" + script);
        EXPECT_TRUE(passes_inequalities(opened, inside) && glm::length(inside) < opened.scene.clip.radius) << script;
        EXPECT_FALSE(passes_inequalities(opened, outside)) << script;
    }
    EXPECT_THAT(pic("surface = x;").scene.clip.inequalities, IsEmpty());
}

TEST(Pic, TransparencyAndCuts) {
    const Scene scene = pic("surface = x; surface3 = y; illumination = 13; transparence = 0; transparence3 = 60;"
                            "thickness3 = 15; inside3_red = surface_red; draw_surface;"
                            "surface_n = 3; plane = z; curve_green = 0; curve_width = 5; cut_with_plane;"
                            "surf_nr = 1; cutsurface1 = y^2 - z; cut_with_surface;")
                            .scene;
    ASSERT_EQ(scene.surfaces.size(), 2U);
    EXPECT_EQ(scene.surfaces[0].opacity, 1);
    EXPECT_EQ(scene.surfaces[1].opacity, 0.4);
    EXPECT_EQ(scene.surfaces[1].thickness, 0.5);
    EXPECT_TRUE((scene.surfaces[1].back == Material{Color(123, 180, 30) / 255.0, 0.25, 0, 0.7, 20}));
    EXPECT_TRUE((scene.curves == std::vector<Curve>{{1, {"z"}, {1, 0, 1}, 5}, {0, {"y^2 - z"}, {1, 0, 1}, 5}}));
    EXPECT_TRUE(read_toml(to_toml(scene), "").scene == scene);
}

TEST(Pic, WhatSingularWrites) {
    const std::string start =
        "root_finder=d_chain_bisection;\nepsilon=0.0000000001;\niterations=20000;\n"
        "width=500; height=500; set_size;\n";
    const ReadScene surface = pic(start + "rot_x=0.14; rot_y=-0.3;\nsurface=x^2-2/3*x*y+1/9*y^2;\ndraw_surface;");
    EXPECT_EQ(surface.model.surfaces[0].even.expanded.degree(), 1);
    const ReadScene curve = pic(start + "rot_x=1;clip=none;\ncurve=x^3-y^2;\ndraw_curve;");
    EXPECT_EQ(expansion(curve), "z");
    EXPECT_EQ(curve.scene.curves.at(0).equation.text, "x^3 - y^2");
}

TEST(Pic, NeverRunsACommandOrWritesAFile) {
    const TemporaryFolder folder;
    const ReadScene opened = pic("surface = x; stereo_eye = 1.0; draw_surface; string f = \"" + folder / "made" +
                                 "\" + itostrn(3, 7);\nfilename = f; save_color_image; system \"touch \" + f;"
                                 "filename = \"| cat > \" + f; save_color_image; dither_surface;");
    EXPECT_THAT(folder.names(), IsEmpty());
    EXPECT_THAT(warnings(opened),
                ElementsAre(HasSubstr("'system'"), HasSubstr("not run"), HasSubstr("dither"), HasSubstr("stereo")));
}

TEST(Pic, MistakesAreNamed) {
    const std::vector<std::array<std::string, 3>> cases{{
        {"surface = x;\nradios = 1;", "2:1", "did you mean 'radius'"},
        {"surface = 2x;", "1:12", "expected ';'"},
        {"int a; int a;", "1:12", "already declared"},
        {"int a = 0.5;", "1:9", "an int is needed"},
        {"surface = x/y;", "1:12", "not a poly"},
        {"surface = x^65;", "1:11", "64"},
        {"double a = sqrt(-1);", "1:12", "no finite number"},
        {"int a = 1 % 0;", "1:11", "division by zero"},
        {"goto end;", "1:6", "no label"},
        {"width = 1;", "1:1", "draws nothing"},
        {"surface = x; width = 40000; draw_surface;", "1:29", "32768"},
        {"surface = x; scale_y = 0; draw_surface;", "1:27", "must not be 0"},
        {"a: goto a;", "1:9", "endless loop"},
        {"string s = \"a\"; a: s = s + s; goto a;", "1:26", "too long"},
        {"surface = " + repeated("(", 5000), "1:1011", "1000"},
    }};
    for (const auto& [script, place, cause] : cases) {
        const std::string message = refusal(script, "s.pic");
        EXPECT_THAT(message, StartsWith("s.pic:" + place + ":")) << script.substr(0, 80);
        EXPECT_THAT(message, HasSubstr(cause)) << script.substr(0, 80);
    }
}

}  // namespace
}  // namespace zeroset::test
