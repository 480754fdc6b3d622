#include "app/formats/toml/setting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "app/formats/toml/scene_file.hpp"

namespace zeroset {
namespace {

constexpr std::size_t max_steps = 16;

// "a[1].b" gives a, 1 and b.
std::vector<std::string> steps_of(std::string_view path) {
    std::vector<std::string> steps;
    for (std::string_view rest = path; steps.empty() || !rest.empty();) {
        const bool is_index = !steps.empty() && rest.starts_with('[');
        const bool follows = steps.empty() || is_index || rest.starts_with('.');
        if (!steps.empty()) rest.remove_prefix(1);
        const std::size_t end = std::min(rest.find_first_of(".[]"), rest.size());
        steps.emplace_back(trimmed(rest.substr(0, end)));
        rest.remove_prefix(end);
        if (!follows || steps.back().empty() || is_index != rest.starts_with(']') || steps.size() > max_steps) {
            throw InputError(in_quotes(path) + " is no key; write one like camera.fov or surface[0].opacity");
        }
        if (is_index) rest.remove_prefix(1);
    }
    return steps;
}

// The TOML that a value may stand for, the likeliest first.
std::vector<std::string> readings_of(std::string_view value) {
    const std::string text(value);
    if (text.find_first_of("[{\"'") == 0) return {text};
    const std::string quoted = format_value({.type = TomlNode::Type::string, .text = text});
    if (text.find_first_of("#\n") != std::string::npos) return {quoted};
    if (text.find(',') != std::string::npos) return {"[" + text + "]", quoted};
    return {text, quoted};
}

// Makes the document's one value the end of a path of tables.
void nest(TomlDocument& document, const std::vector<std::string>& steps) {
    if (document.root.items.size() != 1) throw InputError("give one value");
    TomlNode node = document.root.items[0];
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        node.key = *step;
        node = TomlNode{.items = {node}, .is_inline = false};
    }
    document.root = node;
}

const TomlNode& step_into(const TomlNode& node, const std::string& step) {
    if (node.type == TomlNode::Type::array) {
        const std::optional<double> index = parse_number(step);
        if (!index && node.items.size() == 1) return step_into(node.items.front(), step);
        for (std::size_t i = 0; i < node.items.size(); ++i) {
            if (index == static_cast<double>(i)) return node.items[i];
        }
        if (node.items.empty()) throw InputError(in_quotes(node.key) + " is empty");
        throw InputError(fmt::format("{} takes an index from 0 to {}, not {}", in_quotes(node.key),
                                     node.items.size() - 1, in_quotes(step)));
    }
    if (node.type == TomlNode::Type::unset) return node;
    if (const TomlNode* member = node.find(step)) return *member;
    std::vector<std::string> known;
    known.reserve(node.items.size());
    for (const TomlNode& item : node.items) known.push_back(item.key);
    throw InputError(fmt::format("unknown key {}{}", in_quotes(step), spelling_hint(step, known)));
}

}  // namespace

TomlNode get_key(const Scene& scene, const std::optional<Size>& size, std::string_view path) {
    const TomlNode file = every_readable_key_of(scene, size);
    const TomlNode* node = &file;
    for (const std::string& step : steps_of(path)) node = &step_into(*node, step);
    return *node;
}

void set_key(LoadedScene& loaded, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) throw InputError("write it as KEY=VALUE");
    const std::vector<std::string> steps = steps_of(trimmed(setting.substr(0, equals)));
    const std::vector<std::string> readings = readings_of(trimmed(setting.substr(equals + 1)));
    // A reading that is TOML and does not suit the key says more than one that is no TOML at all.
    std::optional<std::string> unsuited;
    std::string malformed;
    for (const std::string& reading : readings) {
        const std::string text = "value=" + reading;
        std::optional<TomlDocument> document;
        try {
            nest(document.emplace(text, "--with"), steps);
            LoadedScene changed = loaded;
            amend_from_toml(*document, changed);
            loaded = std::move(changed);
            return;
        } catch (const InputError& error) {
            if (!document) malformed = error.cause();
            if (document && !unsuited) unsuited = error.cause();
        }
    }
    throw InputError(unsuited.value_or(malformed));
}

}  // namespace zeroset
