#pragma once

#include <string>
#include <vector>

#include "app/base/input_error.hpp"

namespace zeroset {

struct FormulaText {
    // Where the text goes on in its file after an escape or a joined line.
    struct Anchor {
        std::size_t offset = 0;
        int line = 0;
        int column = 0;
    };
    std::string text;
    SourcePlace place = {};  // Where the text starts in its file, for errors.
    std::vector<Anchor> anchors = {};
    bool operator==(const FormulaText& other) const { return text == other.text; }
};

// Notes that the formula's byte `offset` comes from `place`.
void add_anchor(FormulaText& formula, std::size_t offset, const SourcePlace& place);

// Where the formula's byte `offset` lies in its file.
SourcePlace place_in_file(const FormulaText& formula, std::size_t offset);

}  // namespace zeroset
