#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <tuple>
#include <type_traits>

#include "app/scene/loaded_scene.hpp"

// The kinds of row in the table of scene keys, which is in keys.hpp.
namespace zeroset {

// What a number must be, or each number of a vector or matrix.
struct Rule {
    enum class Kind {
        anything,
        range,
        color,      // A file may also give it as "#rrggbb".
        length,     // Above 0.
        direction,  // Not all 0.
        view_angle  // In degrees, below `most`.
    };
    Kind kind = Kind::anything;
    double least = 0;
    double most = 0;
};

// A key that stands for one member. The member's type says how it is read and written, and its initial value is the
// key's default. The functions give a row with one more property.
template <class Owner, class Value>
struct Key {
    using Condition = bool (*)(const Owner&);

    constexpr Key(const char* key_name, Value Owner::*key_member, Rule key_rule = {})
        : name(key_name), member(key_member), rule(key_rule) {}

    // A file must have it.
    constexpr Key required() const { return always_written().with(&Key::is_required, true); }
    // Written even when it has its default.
    constexpr Key always_written() const {
        return written_if([](const Owner&) { return true; });
    }
    constexpr Key written_if(Condition condition) const { return with(&Key::must_be_written, condition); }
    // Written under a header of its own.
    constexpr Key section() const { return with(&Key::is_section, true); }
    // Framing chooses the value, unless reading the key has set this flag.
    constexpr Key framed_unless(bool LoadedScene::*flag) const { return with(&Key::given, flag); }
    // Of a list. `plural` names its elements in the message.
    constexpr Key at_most(std::size_t count, const char* plural) const {
        return with(&Key::most_elements, count).with(&Key::elements, plural);
    }

    const char* name;
    Value Owner::*member;
    Rule rule;
    bool is_required = false;
    Condition must_be_written = [](const Owner&) { return false; };
    bool is_section = false;
    bool LoadedScene::*given = nullptr;
    std::size_t most_elements = std::numeric_limits<std::size_t>::max();
    const char* elements = "";

private:
    template <class Property>
    constexpr Key with(Property Key::*property, Property value) const {
        Key changed = *this;
        changed.*property = value;
        return changed;
    }
};

// Names a preset, which sets several members, and is never written. The rows after it win over it.
template <class Preset>
struct PresetKey {
    const char* name;
    std::span<const Preset> (*presets)();
};

// Stands for Material's keys in a surface. Each sets both sides, and has a "front_" and a "back_" form that sets one.
struct SideKeys {};

// The picture's size, which a file holds beside its scene.
struct SizeKey {
    const char* name;
};

// The rows of a struct that is a table in a file, as a tuple.
template <class Owner>
inline constexpr std::nullptr_t keys_of = nullptr;

template <class Owner>
concept HasKeys = !std::is_null_pointer_v<decltype(keys_of<Owner>)>;

template <HasKeys Owner, class Visit>
void for_each_key(const Visit& visit) {
    std::apply([&](const auto&... key) { (visit(key), ...); }, keys_of<Owner>);
}

// The words for an enumeration's values, in its order.
template <class Enum>
inline constexpr std::nullptr_t words_of = nullptr;

template <class Enum>
concept HasWords = !std::is_null_pointer_v<decltype(words_of<Enum>)>;

}  // namespace zeroset
