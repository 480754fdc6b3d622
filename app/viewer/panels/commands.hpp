#pragma once

#include <span>
#include <string>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

// Everything that has a key. Buttons, tooltips and the list of shortcuts all come from this one table. A kiosk
// has none of it.
namespace zeroset::viewer {

struct Command {
    enum class Scope {
        always,
        picture,  // Not while typing, where the key means something else.
    };
    const char* name;
    const char* keys;
    int key;
    int modifiers;
    Scope scope;
    const char* description;  // Null if another row of the list covers it.
    void (*run)(Interface&);
};

std::span<const Command> all_commands();
const Command& command(std::string_view name);
std::string command_tip(const Command& command);
void command_button(Interface& ui, const char* name, Emphasis emphasis = Emphasis::quiet, float width = 0);

// Runs the commands of this frame's keys. Returns whether Escape was pressed and is left for a dialog.
bool run_shortcuts(Interface& ui, const Input& input);

void ask_for_file(Interface& ui, FileDialog::Purpose purpose);

}  // namespace zeroset::viewer
