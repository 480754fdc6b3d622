#include "app/viewer/core/label_watch.hpp"

#include "app/api/bands.hpp"
#include "app/render/annotations.hpp"
#include "app/render/type/typesetter.hpp"

namespace zeroset::viewer {

void LabelWatch::follow(const Scene& scene, const SingularLocus& locus, Notices& notices) {
    if (std::vector<std::string> texts = annotation_texts(scene); texts != texts_ || scene.font != font_) {
        texts_ = std::move(texts);
        font_ = scene.font;
        type_warnings_ = type_warnings(texts_, font_);
    }
    std::vector<std::string> warnings = type_warnings_;
    if (scene.singular_points != Scene::SingularPoints::hidden && !locus.complete)
        warnings.push_back(unmarked_points_warning(locus));
    if (warnings == told_) return;
    notices.withdraw(Topic::labels);
    for (const std::string& warning : warnings) notices.warn(warning, Topic::labels);
    told_ = std::move(warnings);
}

}  // namespace zeroset::viewer
