#include "app/viewer/core/builder.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "app/algebra/formula.hpp"
#include "app/api/staleness.hpp"
#include "app/viewer/core/document.hpp"

namespace zeroset::viewer {
namespace {

// Quicker work is left to finish even when it is out of date, or nothing would show while a slider moves.
constexpr double supersede_time = 0.25;
constexpr std::size_t longest_summary = 600;  // Bytes, and operations.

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

// Of its first piece, if it is a space curve.
SurfaceSummary summarise_curve(const Model& model, int surface, bool flat) {
    SurfaceSummary summary = summarise(model.surfaces[surface].whole);
    summary.is_curve = true;
    if (flat && summary.degree > 0) return summary;
    std::string text = summary.degree > 0 ? summary.understood + ", or " : "";
    const CurvePiece& piece = *std::ranges::find(model.curve_pieces, surface, &CurvePiece::surface);
    for (const AlgebraicSurface& equation : piece.equations) {
        text += (&equation == piece.equations.data() ? "" : " and ") + summarise(equation.whole).understood;
    }
    return {0, std::move(text), true};
}

// What narrows the zeros of a surface's polynomial.
std::string conditions_of(const Model& model, int surface) {
    const auto count = std::ranges::count(model.pieces, surface, &Piece::surface);
    if (count != 1) return count == 0 ? "" : ", in " + std::to_string(count) + " pieces";
    std::string text;
    for (const Form& condition : std::ranges::find(model.pieces, surface, &Piece::surface)->conditions) {
        if (condition.expanded.term_count() > static_cast<long>(longest_summary)) return ", with conditions";
        text += (text.empty() ? ", where " : " and ") + typeset(condition.expanded.to_string(6)) + " ≥ 0";
    }
    return text;
}

// Provisional names are left out of the search, lest the "a" typed on the way to "ab" change what that means.
void find_sliders(Built& built, const std::stop_token& stop) {
    Scene declared = built.study.scene;
    std::vector<std::string> none = built.provisional;
    set_provisional(declared, none, {});
    const NameUse names = find_names(declared, stop);
    set_provisional(built.study.scene, built.provisional, names.unknown);
    built.used = names.used;
    built.used.insert(built.used.end(), names.unknown.begin(), names.unknown.end());
}

std::shared_ptr<const Built> complete(Built built, const std::stop_token& stop) {
    const Model& model = built.study.model(stop);
    for (int i = 0; i < std::ssize(model.surfaces); ++i) {
        if (has_curve(model, i)) {
            built.summaries.push_back(summarise_curve(model, i, built.study.scene.flat));
            continue;
        }
        built.summaries.emplace_back(summarise(model.surfaces[i].whole)).understood += conditions_of(model, i);
    }
    built.study.geometry(stop);
    return std::make_shared<const Built>(std::move(built));
}

Built with_sliders(const Built& earlier, const Scene& scene, const std::vector<std::string>& provisional,
                   const std::stop_token& stop) {
    Built built{earlier.study, provisional, earlier.used};
    built.study.scene = scene;
    const bool same_names = same_formulas(scene, earlier.study.scene) && same_colorings(scene, earlier.study.scene) &&
                            provisional == earlier.provisional &&
                            scene.parameters.size() == earlier.study.scene.parameters.size();
    if (!same_names) find_sliders(built, stop);
    return built;
}

// A model stops at its first mistake, so the next is found by putting a constant in place of that formula.
std::vector<Mistake> all_mistakes(Scene scene, const SceneFormulaError& first, const std::stop_token& stop) {
    std::vector<Mistake> mistakes{{first.cause(), first.formula, first.begin, first.end}};
    for (FormulaId id = first.formula; id.role == FormulaId::Role::surface || id.role == FormulaId::Role::curve;) {
        const bool surface = id.role == FormulaId::Role::surface;
        (surface ? scene.surfaces.at(id.index).equation : scene.curves.at(id.index).equation) = {"1"};
        try {
            build_model(scene, stop);
            break;
        } catch (const SceneFormulaError& next) {
            if (next.formula == id) break;
            mistakes.push_back({next.cause(), next.formula, next.begin, next.end});
            id = next.formula;
        }
    }
    return mistakes;
}

}  // namespace

std::shared_ptr<const Built> build_from(Study study, std::vector<std::string> provisional,
                                        const std::stop_token& stop) {
    Built built{std::move(study), std::move(provisional)};
    if (!built.study.scene.parameters.empty()) built.used = find_names(built.study.scene, stop).used;
    return complete(std::move(built), stop);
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
        if (running_ && slow() && !similar_geometry(scene, *running_)) worker_.cancel();
        if (slow() && mistake()) {  // It is about text that has changed since.
            mistakes_.clear();
            answered_.reset();
        }
        return false;
    }
    if (answered_ && similar_geometry(scene, *answered_)) return false;
    running_ = scene;
    worker_.start([this, earlier = built_ ? *built_ : Built{}, scene,
                   provisional](const std::stop_token& stop) -> Worker::Delivery {
        const Built next = with_sliders(earlier, scene, provisional, stop);
        try {
            return [this, built = complete(next, stop)] {
                if (running_) adopt(built);
            };
        } catch (const SceneFormulaError& error) {
            return [this, used = next.used, mistakes = all_mistakes(next.study.scene, error, stop)] {
                if (running_) used_ = used;
                fail(mistakes);
            };
        }
    });
    return true;
}

bool Builder::poll(double patience) {
    try {
        return worker_.poll(patience) == Worker::Outcome::delivered;
    } catch (const InputError& error) {
        fail({{error.cause()}});
    } catch (const std::exception& error) {
        fail({{error.what()}});
    }
    return false;
}

void Builder::fail(std::vector<Mistake> mistakes) {
    if (!running_) return;
    mistakes_ = std::move(mistakes);
    answered_ = running_;
}

void Builder::adopt(std::shared_ptr<const Built> built) {
    worker_.cancel();
    running_.reset();
    mistakes_.clear();
    answered_ = built->study.scene;
    used_ = built->used;
    built_ = std::move(built);
}

bool Builder::answers(const Scene& scene) const {
    return answered_ && same_formulas(*answered_, scene) && same_colorings(*answered_, scene);
}

bool Builder::uses(const std::string& parameter) const {
    return !used_ || std::ranges::find(*used_, parameter) != used_->end();
}

bool Builder::slow() const { return worker_.busy() && worker_.age() > supersede_time; }

}  // namespace zeroset::viewer
