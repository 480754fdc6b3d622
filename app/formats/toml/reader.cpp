#include "app/formats/toml/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <tuple>

#include "app/formats/toml/scene_file.hpp"
#include "app/formats/toml/table.hpp"
#include "app/scene/keys.hpp"
#include "app/scene/parameter.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

using Type = TomlNode::Type;

void check_version(TomlTable& file) {
    const TomlNode* node = file.find("version");
    if (node == nullptr) return;
    const double version = node->type == Type::string ? parse_number(node->text).value_or(0) : node->number;
    if (version == scene_version && node->type != Type::boolean) return;
    const std::string newer = fmt::format(": this file has version {}, and needs a newer zeroset", version);
    file.refuse(*node, "version", fmt::format("{}{}", scene_version, version > scene_version ? newer : ""));
}

// One key of a file, and its value there.
struct Entry {
    const TomlTable& table;
    const TomlNode& node;
    std::string_view name;
    Rule rule = {};
};

// Follows the table of keys, with an overload of read() for each type of member.
class Reader {
public:
    // Amending keeps what the table does not mention, and takes paths into lists and vectors.
    enum class Mode { whole, amend };
    Reader(LoadedScene& loaded, Mode mode) : loaded_(loaded), amends_(mode == Mode::amend) {}

    template <HasKeys Owner>
    void read_keys(TomlTable& table, Owner& owner) {
        for_each_key<Owner>([&](const auto& key) {
            if constexpr (requires { key.is_required; }) {
                if (key.is_required && !amends_) table.require(key.name);
            }
        });
        for_each_key<Owner>([&](const auto& key) { read_key(table, key, owner); });
    }

private:
    template <class Owner, class Value>
    void read_key(TomlTable& table, const Key<Owner, Value>& key, Owner& owner, const std::string& prefix = "") {
        const std::string name = prefix + key.name;
        const TomlNode* node = table.find(name);
        if (node == nullptr) return;
        if constexpr (std::is_same_v<Key<Owner, Value>, Key<Parameter, double>>) {
            read_value({table, *node, name}, owner);
        } else if constexpr (std::is_same_v<Value, Sky>) {
            read_sky({table, *node, name}, owner);
        } else {
            read({table, *node, name, key.rule}, owner.*key.member);
        }
        if (key.given != nullptr) loaded_.*key.given = true;
    }

    template <class Preset, class Owner>
    void read_key(TomlTable& table, const PresetKey<Preset>& key, Owner& owner) {
        const TomlNode* node = table.find(key.name);
        if (node == nullptr) return;
        std::vector<std::string> names;
        for (const Preset& preset : key.presets()) names.emplace_back(preset.name);
        apply_preset(owner, key.presets()[table.choice(*node, key.name, names)]);
    }

    void read_key(TomlTable& table, SideKeys, Surface& surface) {
        const auto read_side = [&](const std::string& prefix, Material& side) {
            for_each_key<Material>([&](const auto& key) { read_key(table, key, side, prefix); });
        };
        read_side("", surface.front);
        read_side("", surface.back);
        read_side("front_", surface.front);
        read_side("back_", surface.back);
    }

    void read_key(TomlTable& table, SizeKey key, Scene&) {
        const TomlNode* node = table.find(key.name);
        if (node != nullptr) loaded_.size = unsets(*node) ? std::nullopt : std::optional(table.size(*node, key.name));
    }

    static void read(const Entry& at, bool& value) { value = at.table.boolean(at.node, at.name); }
    static void read(const Entry& at, int& value) { value = at.table.whole_number(at.node, at.name); }
    static void read(const Entry& at, double& value) { value = at.table.number(at.node, at.name); }
    static void read(const Entry& at, std::string& value) { value = at.table.text(at.node, at.name); }
    static void read(const Entry& at, FormulaText& value) { value = at.table.formula(at.node, at.name); }

    void read(const Entry& at, glm::dmat3& value) {
        if (const std::optional<int> row = index_in(at, 2)) {
            glm::dmat3 rows = glm::transpose(value);
            read(inner(at), rows[*row]);
            value = glm::transpose(rows);
        } else {
            value = at.table.matrix(at.node, at.name);
        }
    }

    void read(const Entry& at, Vec3& value) {
        if (const std::optional<int> index = index_in(at, 2)) return read(inner(at), value[*index]);
        value =
            at.rule.kind == Rule::Kind::color ? at.table.color(at.node, at.name) : at.table.vector(at.node, at.name);
    }

    template <HasWords Enum>
    static void read(const Entry& at, Enum& value) {
        value = static_cast<Enum>(at.table.choice(at.node, at.name, {words_of<Enum>.begin(), words_of<Enum>.end()}));
    }

    template <class Value>
    void read(const Entry& at, std::optional<Value>& value) {
        if (unsets(at.node)) return value.reset();
        read(at, value ? *value : value.emplace());
    }

    template <HasKeys Owner>
    void read(const Entry& at, Owner& owner) {
        at.table.table(at.node, at.name, [&](TomlTable& table) { read_keys(table, owner); });
    }

    template <HasKeys Element>
    void read(const Entry& at, std::vector<Element>& list) {
        if (read_entry(at, list)) return;
        if (is_path(at)) {
            if (list.empty()) at.table.refuse(at.node, at.name, fmt::format("given as {}[0], as it is empty", at.name));
            for (Element& element : list) read(at, element);
            return;
        }
        list.clear();
        at.table.tables(at.node, at.name, [&](TomlTable& table) {
            Reader(loaded_, Mode::whole).read_keys(table, list.emplace_back(default_element<Element>(list.size())));
        });
    }

    void read(const Entry& at, std::vector<FormulaText>& list) {
        if (read_entry(at, list)) return;
        list.clear();
        if (amends_ && at.node.type == Type::string) return read(at, list.emplace_back());
        if (at.node.type != Type::array) at.table.refuse(at.node, at.name, R"(a list of formulas, such as ["1 - z"])");
        for (const TomlNode& item : at.node.items) list.push_back(at.table.formula(item, at.name));
    }

    static void read(const Entry& at, std::map<std::string, FormulaText>& formulas) {
        at.table.table(at.node, at.name, [&](TomlTable& table) {
            for (const TomlNode& node : table.members()) formulas[node.key] = table.formula(node, node.key);
        });
    }

    // A parameter goes by its own name, and may be just its value.
    void read(const Entry& at, std::vector<Parameter>& parameters) {
        at.table.table(at.node, at.name, [&](TomlTable& table) {
            for (const TomlNode& node : table.members()) {
                const auto old = amends_ ? std::ranges::find(parameters, node.key, &Parameter::name) : parameters.end();
                const bool is_new = old == parameters.end();
                Parameter& parameter = is_new ? parameters.emplace_back(Parameter{.name = node.key}) : *old;
                if (node.type == Type::table) {
                    Reader(loaded_, is_new ? Mode::whole : Mode::amend).read({table, node, node.key}, parameter);
                } else {
                    read_value({table, node, node.key}, parameter);
                }
            }
        });
    }

    void read_value(const Entry& at, Parameter& parameter) {
        parameter.exact.clear();
        if (at.node.type != Type::string) return read(at, parameter.value);
        try {
            assign(parameter, at.node.text);
        } catch (const InputError& error) {
            at.table.refuse(at.node, at.name,
                            fmt::format(R"(a number, or a constant such as "1/3" ({}))", error.cause()));
        }
    }

    static void read_sky(const Entry& at, Lighting& lighting) {
        lighting.environment = {};
        if (at.node.type == Type::string && !at.node.text.starts_with('#')) return read(at, lighting.environment.name);
        lighting.background = lighting.environment.even.emplace(at.table.color(at.node, at.name));
    }

    bool unsets(const TomlNode& node) const { return amends_ && node.type == Type::string && node.text == "none"; }
    bool is_path(const Entry& at) const { return amends_ && at.node.type == Type::table && !at.node.is_inline; }
    static Entry inner(const Entry& at) { return {at.table, at.node.items.at(0), at.name, at.rule}; }

    // The next step of a path, if that is an index.
    std::optional<int> index_in(const Entry& at, std::size_t last) const {
        const std::optional<double> index = is_path(at) ? parse_number(inner(at).node.key) : std::nullopt;
        if (!index) return std::nullopt;
        if (*index < 0 || *index > static_cast<double>(last) || *index != std::floor(*index)) {
            throw InputError(fmt::format("{} takes an index from 0 to {}, not {}", in_quotes(at.name), last, *index));
        }
        return static_cast<int>(*index);
    }

    // False if the path names no entry. The index after the last adds one.
    template <class Element>
    bool read_entry(const Entry& at, std::vector<Element>& list) {
        const std::optional<int> index = index_in(at, list.size());
        if (!index) return false;
        const bool is_new = *index == std::ssize(list);
        if (is_new) list.push_back(default_element<Element>(list.size()));
        Reader(loaded_, is_new ? Mode::whole : Mode::amend).read(inner(at), list[*index]);
        return true;
    }

    LoadedScene& loaded_;
    bool amends_;
};

// A radius is about the origin, and a camera looks at it, unless the file says otherwise.
void settle_implied_keys(LoadedScene& loaded) {
    loaded.has_center = loaded.has_center || loaded.has_clip;
    loaded.has_target = loaded.has_target || loaded.has_camera;
}

// Until it is framed, the camera looks at its target from the usual direction.
void place_open_camera(LoadedScene& loaded) {
    Camera& camera = loaded.scene.camera;
    if (loaded.has_camera) return;
    camera.position = camera.target + Camera{}.position * (1 + 1e-6 * glm::length(camera.target));
}

// The node at a path such as "surface[1].opacity", or the last one on the way there that exists.
const TomlNode& nearest_node(const TomlNode& node, std::string_view path) {
    const std::string_view step = path.substr(0, path.find_first_of(".["));
    const TomlNode* next = node.find(step);
    if (step.ends_with(']')) {
        const auto index = static_cast<std::size_t>(parse_number(step.substr(0, step.size() - 1)).value_or(0));
        next = node.type == Type::array && index < node.items.size() ? &node.items[index] : &node;
    } else if (next == nullptr) {
        next = node.find(step.substr(step.find('_') + 1));  // "front_ambient" may be written "ambient".
    }
    if (next == nullptr) return node;
    return step.size() == path.size() ? *next : nearest_node(*next, path.substr(step.size() + 1));
}

}  // namespace

LoadedScene scene_from_toml(const TomlDocument& document) {
    LoadedScene loaded;
    TomlTable::open(document, document.root, loaded.warnings, [&](TomlTable& file) {
        check_version(file);
        Reader(loaded, Reader::Mode::whole).read_keys(file, loaded.scene);
    });
    settle_implied_keys(loaded);
    std::sort(loaded.warnings.begin(), loaded.warnings.end(), [](const Warning& a, const Warning& b) {
        return std::tie(a.place.line, a.place.column) < std::tie(b.place.line, b.place.column);
    });
    return loaded;
}

void amend_from_toml(const TomlDocument& document, LoadedScene& loaded) {
    TomlTable::open_strictly(document, document.root, [&](TomlTable& file) {
        Reader(loaded, Reader::Mode::amend).read_keys(file, loaded.scene);
    });
    settle_implied_keys(loaded);
    place_open_camera(loaded);
}

LoadedScene read_toml(std::string_view text, const std::string& name) {
    const TomlDocument document(text, name);
    LoadedScene loaded = scene_from_toml(document);
    place_open_camera(loaded);
    if (const std::optional<SceneFault> fault = find_fault(loaded.scene)) {
        throw InputError(fault->cause, document.index.place(nearest_node(document.root, fault->key).begin));
    }
    return loaded;
}

}  // namespace zeroset
