#include "app/scene/formula_text.hpp"

#include <algorithm>

#include "app/base/unicode.hpp"

namespace zeroset {

void add_anchor(FormulaText& formula, std::size_t offset, const SourcePlace& place) {
    formula.anchors.push_back({offset, place.line, place.column});
}

SourcePlace place_in_file(const FormulaText& formula, std::size_t offset) {
    FormulaText::Anchor at{0, std::max(formula.place.line, 1), std::max(formula.place.column, 1)};
    for (const FormulaText::Anchor& anchor : formula.anchors) {
        if (anchor.offset <= offset) at = anchor;
    }
    for (std::size_t i = at.offset; i < std::min(offset, formula.text.size()); ++i) {
        if (formula.text[i] == '\n') {
            ++at.line;
            at.column = 1;
        } else if (!is_continuation(formula.text[i])) {
            ++at.column;
        }
    }
    return {formula.place.file, at.line, at.column};
}

}  // namespace zeroset
