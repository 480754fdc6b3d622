#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/api/study.hpp"
#include "app/viewer/core/worker.hpp"

namespace zeroset::viewer {

struct SurfaceSummary {
    int degree = 0;          // -1 for the zero polynomial.
    std::string understood;  // For people to read.
    bool is_curve = false;
};

// What exact algebra made of a scene.
struct Built {
    Study study = {};  // With its model and geometry computed, and a slider for each name that the scene lacked.
    std::vector<std::string> provisional = {};
    std::vector<std::string> used = {};  // The parameters that matter.
    std::vector<SurfaceSummary> summaries = {};
};

struct Mistake {
    std::string cause;
    std::optional<FormulaId> formula = {};
    std::size_t begin = 0;  // Bytes of that formula.
    std::size_t end = 0;
};

// For a scene that has all its sliders.
std::shared_ptr<const Built> build_from(Study study, std::vector<std::string> provisional,
                                        const std::stop_token& stop = {});

// "x^2*y - 1" as "x²·y − 1".
std::string typeset(std::string_view plain);

// Keeps geometry in step with a scene, off the interface thread. A mistake leaves the last good result in place.
class Builder {
public:
    explicit Builder(const Wake& wake) : worker_{wake} {}

    // Starts work if the scene needs it and none is running. Returns whether it did.
    bool follow(const Scene& scene, const std::vector<std::string>& provisional);
    bool poll(double patience = 0);  // Returns whether work has ended with a result or a mistake.
    void adopt(std::shared_ptr<const Built> built);

    bool busy() const { return worker_.busy(); }
    bool slow() const;
    bool answers(const Scene& scene) const;  // Whether the result or the mistakes are about its formulas.
    const std::shared_ptr<const Built>& built() const { return built_; }  // Null until something has been right.
    const std::vector<Mistake>& mistakes() const { return mistakes_; }    // One for each wrong surface and curve.
    const Mistake* mistake() const { return mistakes_.empty() ? nullptr : mistakes_.data(); }  // The first.
    bool uses(const std::string& parameter) const;  // In the latest formulas, even if they are wrong.

private:
    void fail(std::vector<Mistake> mistakes);

    std::shared_ptr<const Built> built_;
    std::vector<Mistake> mistakes_;
    std::optional<std::vector<std::string>> used_;  // Nothing until some formulas have been read.
    std::optional<Scene> answered_;                 // What built_ or mistakes_ is about.
    std::optional<Scene> running_;                  // Nothing once the running job's result is unwanted.
    Worker worker_;
};

}  // namespace zeroset::viewer
