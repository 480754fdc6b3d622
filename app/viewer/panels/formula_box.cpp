#include "app/viewer/panels/formula_box.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>

#include "app/viewer/core/soft_wrap.hpp"

namespace zeroset::viewer {
namespace {

constexpr std::size_t longest_editable = 30000;  // Bytes. Dear ImGui lays out the whole text in every frame.

// The member changed its name in Dear ImGui 1.91.
template <class State>
float horizontal_scroll(const State& state) {
    if constexpr (requires { state.ScrollX; }) {
        return state.ScrollX;
    } else {
        return state.Scroll.x;
    }
}

void underline(ImDrawList& draw, ImVec2 origin, std::string_view text, const Mistake& mistake) {
    const std::size_t begin = std::min(mistake.begin, text.size());
    const std::string_view before = text.substr(0, begin);
    const std::size_t line_start = before.rfind('\n') + 1;
    const std::size_t end = std::min({std::max(mistake.end, begin), text.size(), text.find('\n', begin)});
    const auto width_to = [&](std::size_t stop) {
        return stop == line_start ? 0 : ImGui::CalcTextSize(text.data() + line_start, text.data() + stop).x;
    };
    const float top =
        origin.y + ImGui::GetFontSize() * static_cast<float>(std::count(before.begin(), before.end(), '\n'));
    const ImVec2 min{origin.x + width_to(begin), top};
    const ImVec2 max{std::max(origin.x + width_to(end), min.x + dp(8)), top + ImGui::GetFontSize()};
    draw.AddRectFilled(min, max, (palette::error & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 60));
    draw.AddRectFilled({min.x, max.y - dp(1)}, {max.x, max.y + dp(1)}, palette::error);
}

void mark_mistake(ImGuiID field, bool multiline, std::string_view text, const Mistake& mistake) {
    const Box box = last_item_box();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImVec2 origin{box.min.x + padding.x, box.min.y + padding.y};
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    if (context.ActiveId == field && context.InputTextState.ID == field) {
        origin.x -= horizontal_scroll(context.InputTextState);
    }
    ImGuiWindow* window = ImGui::GetCurrentWindow();
    if (multiline && !window->DC.ChildWindows.empty()) {
        window = window->DC.ChildWindows.back();
        origin.y -= window->Scroll.y;
    }
    window->DrawList->PushClipRect(box.min, box.max, true);
    underline(*window->DrawList, origin, text, mistake);
    window->DrawList->PopClipRect();
}

bool offer_to_clear(std::string& text, ImVec2 size) {
    const std::string label = fmt::format("{} characters, too many to edit here. Clear", text.size());
    if (!ImGui::Button(label.c_str(), size)) return false;
    text.clear();
    return true;
}

}  // namespace

const Mistake* mistake_in(const Builder& builder, const FormulaId& formula) {
    const auto found = std::ranges::find(builder.mistakes(), formula, &Mistake::formula);
    return found == builder.mistakes().end() ? nullptr : &*found;
}

bool formula_box(const char* label, std::string& text, const Mistake* mistake, ImVec2 size) {
    if (text.size() > longest_editable) return offer_to_clear(text, size);
    const ScopedFont scoped{Font::formula};
    const ImGuiID field = ImGui::GetID((std::string{"##"} + label).c_str());
    if (size.y == 0) ImGui::SetNextItemWidth(size.x);
    const bool changed = size.y > 0 ? text_area(label, text, size) : text_field(label, text);
    ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool reached_by_key =
        context.ActiveId == field && context.ActiveIdIsJustActivated && !ImGui::IsAnyMouseDown();
    if (reached_by_key && context.InputTextState.ID == field) context.InputTextState.SelectAll();
    if (mistake) mark_mistake(field, size.y > 0, size.y > 0 ? soft_wrapped(text, columns_in(size.x)) : text, *mistake);
    if (mistake || ImGui::GetActiveID() == field) {
        const Box box = last_item_box();
        ImGui::GetWindowDrawList()->AddRect({box.min.x - 1, box.min.y - 1}, {box.max.x + 1, box.max.y + 1},
                                            mistake ? palette::error : palette::track, dp(6));
    }
    return changed;
}

}  // namespace zeroset::viewer
