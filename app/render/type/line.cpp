#include "app/render/type/line.hpp"

#include <algorithm>

namespace zeroset {
namespace {

// In ems of the symbol that they belong to.
constexpr double script_scale = 0.72;
constexpr double subscript_drop = 0.17;
constexpr double stacked_drop = 0.26;  // Below a superscript.
constexpr double superscript_rise = 0.39;
constexpr double script_gap = 0.03;
constexpr double accent_gap = 0.07;
constexpr double arrow_scale = 0.5;
constexpr double italic_lean = 0.13;  // How far right an accent moves, for each em of its letter's height.

class LineSetter {
public:
    explicit LineSetter(Typeface& typeface) : typeface_(typeface) {}

    TypeLine run(const std::vector<Symbol>& symbols) {
        set(symbols, 0, 0, 1);
        return line_;
    }

private:
    // Returns where the pen ends.
    double set(const std::vector<Symbol>& symbols, double x, double y, double scale) {
        for (std::size_t i = 0; i < symbols.size(); ++i) {
            const Symbol& symbol = symbols[i];
            const Glyph glyph = glyph_of(symbol.code, symbol.italic);
            // The tails of an italic f or j reach back, and their heads lean over what follows.
            if (symbol.italic && i > 0 && !symbols[i - 1].italic) x += std::max(0.0, -glyph.left) * scale;
            const double overhang = symbol.italic ? std::max(0.0, glyph.right - glyph.advance + script_gap) : 0;
            line_.glyphs.push_back({glyph, x, y, scale});
            if (symbol.accent != 0) set_accent(symbol, {glyph, x, y, scale});
            x += glyph.advance * scale;

            const double small = scale * script_scale;
            const bool primed = i + 1 < symbols.size() && symbols[i + 1].code == U'′';
            const double drop = symbol.upper.empty() ? subscript_drop : stacked_drop;
            const double lower_end = set(symbol.lower, x, y - drop * scale, small);
            x = set(symbol.upper, x + overhang * scale, y + superscript_rise * scale, small);
            if (primed && symbol.upper.empty()) {
                owed_ = std::max(owed_, lower_end);
                continue;
            }
            x = std::max({x, lower_end, std::exchange(owed_, 0)});
            if (!symbol.lower.empty() || !symbol.upper.empty()) x += script_gap * scale;
        }
        return x;
    }

    void set_accent(const Symbol& symbol, const PlacedGlyph& base) {
        const Glyph accent = glyph_of(symbol.accent, false);
        const double scale = base.scale * (symbol.accent == U'→' ? arrow_scale : 1);
        const double middle =
            (base.glyph.left + base.glyph.right) / 2 + (symbol.italic ? italic_lean * base.glyph.top : 0);
        line_.glyphs.push_back({accent, base.x + middle * base.scale - (accent.left + accent.right) / 2 * scale,
                                base.y + (base.glyph.top + accent_gap) * base.scale - accent.bottom * scale, scale});
    }

    Glyph glyph_of(char32_t code, bool italic) {
        if (code == thin_space) return {.advance = 1.0 / 6};
        if (const auto glyph = typeface_.find(code, italic)) return *glyph;
        line_.missing.insert(code);
        if (const auto box = typeface_.find(U'□', false)) return *box;
        return typeface_.find('?', false).value_or(Glyph{});
    }

    Typeface& typeface_;
    TypeLine line_;
    double owed_ = 0;  // The end of a subscript that a prime is set above.
};

}  // namespace

TypeLine set_line(const std::vector<Symbol>& symbols, Typeface& typeface) { return LineSetter(typeface).run(symbols); }

}  // namespace zeroset
