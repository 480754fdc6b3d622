#include "app/viewer/panels/commands.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace zeroset::viewer {
namespace {

using Purpose = FileDialog::Purpose;
using Scope = Command::Scope;
constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

void save(Interface& ui) {
    if (!ui.session.editor.save()) ask_for_file(ui, Purpose::save);
}

void save_as(Interface& ui) {
    if (ui.session.editor.can_save()) ask_for_file(ui, Purpose::save);
}

// A field that is being edited has its own copy of the text, which it would write back.
template <void (Editor::*step)()>
void travel(Interface& ui) {
    release_keyboard();
    (ui.session.editor.*step)();
}

void new_scene(Interface& ui) {
    ui.session.player.stop(ui.session.scene());
    ui.session.editor.open_new();
    ui.focus = FormulaId{};
}

void select_formula(Interface& ui) {
    release_keyboard();  // A field selects its text only as the keyboard arrives.
    ui.focus = FormulaId{.index = ui.surface};
}

void paste_scene(Interface& ui) {
    const char* text = ImGui::GetClipboardText();
    if (text && *text) ui.session.editor.open_text(text);
}

void reset_view(Interface& ui) {
    ui.session.player.fly(ui.session.scene(), ui.session.editor.document.home, clock_seconds());
}

void frame(Interface& ui) {
    ui.session.player.stop(ui.session.scene());
    ui.session.editor.frame();
}

void toggle_play(Interface& ui) {
    Player& player = ui.session.player;
    if (player.playing()) {
        player.stop(ui.session.scene());
    } else {
        player.play(clock_seconds());
    }
}

template <int right, int down>
void turn(Interface& ui) {
    ui.session.turn({48, 48}, {right, down});
}

template <Panel panel>
void show_panel(Interface& ui) {
    ui.panel = panel;
}

void toggle_side(Interface& ui) { ui.panel = ui.panel ? std::nullopt : std::optional{ui.last_panel}; }
void zoom_in(Interface& ui) { ui.session.zoom(1.25, std::nullopt); }
void zoom_out(Interface& ui) { ui.session.zoom(0.8, std::nullopt); }

constexpr auto commands = std::to_array<Command>({
    {"New", "Ctrl+N", GLFW_KEY_N, ctrl, Scope::always, "Start a new scene; unsaved work is kept", new_scene},
    {"Open file…", "Ctrl+O", GLFW_KEY_O, ctrl, Scope::always, "Open a scene, a formula or an exported picture",
     [](Interface& ui) { ask_for_file(ui, Purpose::open); }},
    {"Paste", "Ctrl+V", GLFW_KEY_V, ctrl, Scope::picture, "Open the formula or scene on the clipboard", paste_scene},
    {"Save", "Ctrl+S", GLFW_KEY_S, ctrl, Scope::always, "Save the scene", save},
    {"Save as…", "Ctrl+Shift+S", GLFW_KEY_S, ctrl | shift, Scope::always, "Save it under a new name", save_as},
    {"Export picture…", "Ctrl+E", GLFW_KEY_E, ctrl, Scope::always, "Export a picture",
     [](Interface& ui) { ask_for_file(ui, Purpose::export_picture); }},
    {"Undo", "Ctrl+Z", GLFW_KEY_Z, ctrl, Scope::always, "Undo", travel<&Editor::undo>},
    {"Redo", "Ctrl+Shift+Z", GLFW_KEY_Z, ctrl | shift, Scope::always, "Redo", travel<&Editor::redo>},
    {"", "", GLFW_KEY_Y, ctrl, Scope::always, nullptr, travel<&Editor::redo>},
    {"", "Ctrl+L", GLFW_KEY_L, ctrl, Scope::always, "Select the formula; Esc leaves it", select_formula},
    {"Frame", "Ctrl+F", GLFW_KEY_F, ctrl, Scope::always, "Fit the clip region and the camera to the surface", frame},
    {"Reset view", "Ctrl+R", GLFW_KEY_R, ctrl, Scope::always, "Go back to the first view", reset_view},
    {"Play", "Space", GLFW_KEY_SPACE, 0, Scope::picture, "Play or stop the animation", toggle_play},
    {"", "Arrows", GLFW_KEY_LEFT, 0, Scope::picture, "Turn", turn<-1, 0>},
    {"", "", GLFW_KEY_RIGHT, 0, Scope::picture, nullptr, turn<1, 0>},
    {"", "", GLFW_KEY_UP, 0, Scope::picture, nullptr, turn<0, -1>},
    {"", "", GLFW_KEY_DOWN, 0, Scope::picture, nullptr, turn<0, 1>},
    {"", "+  −", GLFW_KEY_EQUAL, 0, Scope::picture, "Zoom towards the middle", zoom_in},
    {"", "", GLFW_KEY_EQUAL, shift, Scope::picture, nullptr, zoom_in},
    {"", "", GLFW_KEY_KP_ADD, 0, Scope::picture, nullptr, zoom_in},
    {"", "", GLFW_KEY_MINUS, 0, Scope::picture, nullptr, zoom_out},
    {"", "", GLFW_KEY_KP_SUBTRACT, 0, Scope::picture, nullptr, zoom_out},
    {"", "Page Up, Down", GLFW_KEY_PAGE_UP, 0, Scope::picture, "Step through the gallery",
     [](Interface& ui) { ui.session.open_neighbour(-1); }},
    {"", "", GLFW_KEY_PAGE_DOWN, 0, Scope::picture, nullptr, [](Interface& ui) { ui.session.open_neighbour(1); }},
    {"", "Ctrl+1 to 6", GLFW_KEY_1, ctrl, Scope::always, "Choose a panel", show_panel<Panel::gallery>},
    {"", "", GLFW_KEY_2, ctrl, Scope::always, nullptr, show_panel<Panel::shape>},
    {"", "", GLFW_KEY_3, ctrl, Scope::always, nullptr, show_panel<Panel::look>},
    {"", "", GLFW_KEY_4, ctrl, Scope::always, nullptr, show_panel<Panel::points>},
    {"", "", GLFW_KEY_5, ctrl, Scope::always, nullptr, show_panel<Panel::exporting>},
    {"", "", GLFW_KEY_6, ctrl, Scope::always, nullptr, show_panel<Panel::tuning>},
    {"", "Ctrl+B", GLFW_KEY_B, ctrl, Scope::always, "Fold the panel away, or bring it back", toggle_side},
    {"Fullscreen", "F11", GLFW_KEY_F11, 0, Scope::always, "Fill the screen, or leave it",
     [](Interface& ui) { ui.window.set_fullscreen(!ui.window.fullscreen()); }},
    {"Help", "F1", GLFW_KEY_F1, 0, Scope::always, "Show how to write formulas, and the shortcuts",
     [](Interface& ui) { ui.help = HelpPage::formulas; }},
    {"Quit", "Ctrl+Q", GLFW_KEY_Q, ctrl, Scope::always, "Quit; unsaved work is kept",
     [](Interface& ui) { ui.window.close(); }},
});

bool popup_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

// Escape backs out of one thing at a time.
void back_out(Interface& ui) {
    if (popup_open()) {
        ImGui::ClosePopupToLevel(0, true);
    } else if (ImGui::IsAnyItemActive()) {
        release_keyboard();
    } else if (!ui.session.notices.list().empty()) {
        ui.session.notices.clear();
    } else {
        ui.window.set_fullscreen(false);
    }
}

// "Barth's sextic" gives "barth-s-sextic".
std::string file_stem_for(const Document& document) {
    if (!document.origin->path.empty()) return stem_of(document.origin->path);
    std::string stem;
    for (const unsigned char c : fitted(document.scene.title, dp(400))) {
        if (c >= 0x80 || std::isalnum(c)) {
            stem += static_cast<char>(std::tolower(c));
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "surface" : stem;
}

}  // namespace

std::span<const Command> all_commands() { return commands; }

const Command& command(std::string_view name) {
    const auto* found =
        std::find_if(commands.begin(), commands.end(), [name](const Command& c) { return c.name == name; });
    if (found == commands.end()) throw std::logic_error{"there is no command " + std::string{name}};
    return *found;
}

std::string command_tip(const Command& command) {
    return std::string{command.description} + "  (" + command.keys + ")";
}

void command_button(Interface& ui, const char* name, Emphasis emphasis, float width) {
    if (button(name, command_tip(command(name)), emphasis, width)) command(name).run(ui);
}

bool run_shortcuts(Interface& ui, const Input& input) {
    const bool in_dialog = ui.file_dialog || ui.help || ui.quitting;
    bool escape = false;
    ui.pasting = false;
    for (const KeyPress& press : input.keys) {
        const int modifiers = press.modifiers & (ctrl | shift | GLFW_MOD_ALT | GLFW_MOD_SUPER);
        ui.pasting |=
            (press.key == GLFW_KEY_V && modifiers == ctrl) || (press.key == GLFW_KEY_INSERT && modifiers == shift);
        escape |= press.key == GLFW_KEY_ESCAPE || (press.key == GLFW_KEY_F1 && ui.help);
        if (in_dialog) continue;
        for (const Command& candidate : commands) {
            if (candidate.key != press.key || candidate.modifiers != modifiers) continue;
            const bool taken = candidate.scope == Scope::picture && (ImGui::IsAnyItemActive() || popup_open());
            const bool toggles = press.key == GLFW_KEY_SPACE || press.key == GLFW_KEY_F11 || press.key == GLFW_KEY_B;
            if (!taken && !(press.repeat && toggles)) candidate.run(ui);
        }
    }
    if (escape && !in_dialog) back_out(ui);
    return escape && in_dialog;
}

void ask_for_file(Interface& ui, Purpose purpose) {
    const Document& document = ui.session.editor.document;
    const std::string& path = document.origin->path;
    release_keyboard();
    ui.file_dialog.emplace(purpose, path.empty() ? absolute_path(".") : folder_of(path), file_stem_for(document));
}

}  // namespace zeroset::viewer
