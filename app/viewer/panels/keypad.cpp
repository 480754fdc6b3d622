#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/base/unicode.hpp"
#include "app/viewer/core/typing.hpp"
#include "app/viewer/panels/formula_box.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

constexpr int formula_lines = 3;

// Each key types its own label.
constexpr std::array<std::array<const char*, 7>, 4> typing_keys{{
    {"x", "y", "z", "7", "8", "9", "+"},
    {"^2", "^3", "^", "4", "5", "6", "-"},
    {"(", ")", "=", "1", "2", "3", "*"},
    {"a", "b", "c", "0", ".", "pi", "/"},
}};

const std::string& visitors_formula(const Interface& ui) { return ui.session.scene().surfaces.front().equation.text; }

// A visitor has no other way to find a surface, so each change is framed.
void set_visitors_formula(Interface& ui, std::string text) {
    ui.visit.typing = true;
    ui.session.player.stop(ui.session.scene());
    set_equation(ui.session.editor.document, 0, std::move(text));
    ui.session.editor.frame();
}

void type_key(Interface& ui, std::string_view typed) {
    std::string text = visitors_formula(ui);
    type_at(text, ui.visit.cursor, typed);
    set_visitors_formula(ui, std::move(text));
}

void delete_key(Interface& ui) {
    std::string text = visitors_formula(ui);
    delete_before(text, ui.visit.cursor);
    set_visitors_formula(ui, std::move(text));
}

template <int step>
void arrow_key(Interface& ui) {
    ui.visit.cursor = moved_cursor(visitors_formula(ui), ui.visit.cursor, step);
}

void clear_key(Interface& ui) {
    Scene& scene = ui.session.scene();
    scene.surfaces.resize(1);
    scene.surfaces.front().hidden = false;
    scene.curves.clear();
    set_visitors_formula(ui, {});
}

void undo_key(Interface& ui) {
    ui.session.editor.undo();
    ui.visit.cursor = std::string::npos;
}

struct EditingKey {
    const char* label;
    int width;  // In halves of a typing key.
    void (*press)(Interface&);
};
constexpr std::array<EditingKey, 5> editing_keys{{{"<", 2, arrow_key<-1>},
                                                  {">", 2, arrow_key<1>},
                                                  {"Delete", 4, delete_key},
                                                  {"Clear", 3, clear_key},
                                                  {"Undo", 3, undo_key}}};

// The formula on a grid of characters, of which the lines around the cursor show. A touch places the cursor.
void draw_formula_display(Interface& ui, const Mistake* mistake) {
    const ScopedFont scoped{Font::formula};
    const std::string& text = visitors_formula(ui);
    const std::vector<std::size_t> places = cursor_places(text);
    const int count = static_cast<int>(places.size()) - 1;
    const ImVec2 cell{ImGui::CalcTextSize("0123456789").x / 10, ImGui::GetFontSize()};
    const float margin = dp(6);
    const bool touched = ImGui::InvisibleButton("formula", {shared_width(1), formula_lines * cell.y + 2 * margin});
    report_control("formula");
    const Box box = last_item_box();
    const int columns = std::max(1, static_cast<int>((box.width() - 2 * margin) / cell.x));
    const auto cursor =
        static_cast<int>(std::ranges::lower_bound(places, std::min(ui.visit.cursor, text.size())) - places.begin());
    const int first = columns * std::clamp(cursor / columns - 1, 0, std::max(0, count / columns + 1 - formula_lines));
    const auto corner = [&](int index) {
        const auto [line, column] = std::div(index - first, columns);
        return ImVec2{box.min.x + margin + static_cast<float>(column) * cell.x,
                      box.min.y + margin + static_cast<float>(line) * cell.y};
    };

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(box.min, box.max, palette::sunken, dp(5));
    for (int i = first; i < std::min(count, first + formula_lines * columns); ++i) {
        const bool wrong = mistake && places[i] >= mistake->begin && places[i] < mistake->end;
        const std::string character = one_line(std::string_view{text}.substr(places[i], places[i + 1] - places[i]));
        note_characters(character);
        draw.AddText(corner(i), wrong ? palette::error : palette::text, character.c_str());
    }
    draw.AddRectFilled(corner(cursor), {corner(cursor).x + dp(1.5F), corner(cursor).y + cell.y}, palette::accent);
    if (!touched) return;
    const ImVec2 at{ImGui::GetIO().MousePos.x - corner(first).x, ImGui::GetIO().MousePos.y - corner(first).y};
    const int line = std::clamp(static_cast<int>(at.y / cell.y), 0, formula_lines - 1);
    ui.visit.cursor =
        places[std::clamp(first + line * columns + static_cast<int>(std::lround(at.x / cell.x)), 0, count)];
}

void draw_keypad_note(const Interface& ui) {
    const ScopedFont small{Font::small};
    const Mistake* mistake = ui.session.editor.builder().mistake();
    if (visitors_formula(ui).empty()) return text_line("Try  x^2 + y^2 + z^2 = 1", palette::muted);
    text_line(mistake ? "This is not a formula yet." : "The letters a, b and c become sliders.",
              mistake ? palette::error : palette::muted);
}

}  // namespace

void type_with_keyboard(Interface& ui, const Input& input) {
    for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
        if (character >= ' ') type_key(ui, to_utf8(char32_t{character}));
    }
    for (const KeyPress& press : input.keys) {
        if (press.key == GLFW_KEY_BACKSPACE) delete_key(ui);
        if (press.key == GLFW_KEY_LEFT) arrow_key<-1>(ui);
        if (press.key == GLFW_KEY_RIGHT) arrow_key<1>(ui);
    }
}

void draw_keypad(Interface& ui) {
    const float gap = dp(4);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    draw_formula_display(ui, mistake_in(ui.session.editor.builder(), {}));
    draw_keypad_note(ui);

    const float width = shared_width(typing_keys.front().size());
    const float height = std::floor((ImGui::GetContentRegionAvail().y + gap) / (typing_keys.size() + 1)) - gap;
    const auto key = [height](const char* label, float across) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, std::max(0.0F, (height - ImGui::GetFontSize()) / 2)});
        const bool pressed = button(label, {}, Emphasis::normal, across);
        ImGui::PopStyleVar();
        ImGui::SameLine();
        return pressed;
    };
    for (const auto& row : typing_keys) {
        const ScopedFont large{Font::title};
        for (const char* label : row) {
            if (key(label, width)) type_key(ui, label);
        }
        ImGui::NewLine();
    }
    for (const EditingKey& editing : editing_keys) {
        if (key(editing.label, static_cast<float>(editing.width) * (width + gap) / 2 - gap)) editing.press(ui);
    }
    ImGui::PopStyleVar();
}

}  // namespace zeroset::viewer
