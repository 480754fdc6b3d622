#include "app/viewer/core/builder.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cctype>

#include "app/algebra/formula.hpp"
#include "app/viewer/core/document.hpp"

namespace zeroset::viewer {
namespace {

// Quicker work is left to finish even when it is out of date, or nothing would show while a slider moves.
constexpr double supersede_time = 0.25;
constexpr std::size_t longest_summary = 600;  // Bytes, and operations.

bool same_geometry(const Scene& a, const Scene& b) {
    const double smaller = std::min(a.clip.radius, b.clip.radius);
    return same_model(a, b) && a.transform == b.transform && std::max(a.clip.radius, b.clip.radius) <= 2 * smaller &&
           glm::distance(a.clip.center, b.clip.center) <= smaller / 2;
}

SurfaceSummary summarise(const Form& form) {
    const int degree = form.expanded.degree();
    const long terms = form.expanded.term_count();
    std::string plain;
    if (form.written && form.written->nodes.size() <= longest_summary) {
        plain = to_string(*form.written, 6);
    } else if (terms <= static_cast<long>(longest_summary)) {
        plain = form.expanded.to_string();
    } else {
        return {degree, std::to_string(terms) + " terms"};
    }
    const bool whole = plain.size() <= longest_summary;
    return {degree, typeset(plain.substr(0, longest_summary)) + (whole ? " = 0" : "…")};
}

void set_model(Built& built, Model model) {
    built.model = std::make_shared<const Model>(std::move(model));
    for (const auto& surface : built.model->surfaces) built.summaries.push_back(summarise(surface.whole));
}

// Provisional names are left out of the search, lest the "a" typed on the way to "ab" change what that means.
void find_sliders(Built& built, const std::stop_token& stop) {
    Scene declared = built.scene;
    std::vector<std::string> none = built.provisional;
    set_provisional(declared, none, {});
    const NameUse names = find_names(declared, stop);
    set_provisional(built.scene, built.provisional, names.unknown);
    built.used = names.used;
    built.used.insert(built.used.end(), names.unknown.begin(), names.unknown.end());
}

std::shared_ptr<const Built> rebuild(Built built, const Built* earlier, const std::stop_token& stop) {
    if (earlier && same_formulas(built.scene, earlier->scene) && built.provisional == earlier->provisional &&
        built.scene.parameters.size() == earlier->scene.parameters.size()) {
        built.used = earlier->used;
    } else {
        find_sliders(built, stop);
    }
    if (earlier && same_model(built.scene, earlier->scene)) {
        built.model = earlier->model;
        built.summaries = earlier->summaries;
    } else {
        set_model(built, build_model(built.scene, stop));
    }
    built.geometry = prepare_geometry(*built.model, built.scene, stop);
    return std::make_shared<const Built>(std::move(built));
}

}  // namespace

std::shared_ptr<const Built> build_from(Scene scene, std::vector<std::string> provisional, Model model,
                                        const std::stop_token& stop) {
    Built built{std::move(scene), std::move(provisional)};
    if (!built.scene.parameters.empty()) built.used = find_names(built.scene, stop).used;
    set_model(built, std::move(model));
    built.geometry = prepare_geometry(*built.model, built.scene, stop);
    return std::make_shared<const Built>(std::move(built));
}

std::string typeset(std::string_view plain) {
    static constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    bool exponent = false;
    for (const char c : plain) {
        exponent = c == '^' || (exponent && std::isdigit(static_cast<unsigned char>(c)));
        if (exponent) {
            if (c != '^') text += raised[c - '0'];
        } else if (c == '*' || c == '-') {
            text += c == '*' ? "·" : "−";
        } else {
            text += c;
        }
    }
    return text;
}

bool Builder::follow(const Scene& scene, const std::vector<std::string>& provisional) {
    if (worker_.busy()) {
        if (running_ && slow() && !same_geometry(scene, *running_)) worker_.cancel();
        return false;
    }
    if (answered_ && same_geometry(scene, *answered_)) return false;
    running_ = scene;
    worker_.start([this, request = Built{scene, provisional}, earlier = built_](const std::stop_token& stop) {
        return [this, built = rebuild(request, earlier.get(), stop)] {
            if (running_) adopt(built);
        };
    });
    return true;
}

bool Builder::poll(double patience) {
    const auto before = built_;
    const auto note = [this](Mistake mistake) {
        if (!running_) return;
        mistake_ = std::move(mistake);
        answered_ = running_;
    };
    try {
        worker_.poll(patience);
    } catch (const SceneFormulaError& error) {
        note({error.cause(), error.formula, error.begin, error.end});
    } catch (const InputError& error) {
        note({error.cause()});
    } catch (const std::exception& error) {
        note({error.what()});
    }
    return built_ != before;
}

void Builder::adopt(std::shared_ptr<const Built> built) {
    worker_.cancel();
    running_.reset();
    mistake_.reset();
    answered_ = built->scene;
    built_ = std::move(built);
}

bool Builder::slow() const { return worker_.busy() && worker_.age() > supersede_time; }

}  // namespace zeroset::viewer
