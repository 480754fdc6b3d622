#include "app/base/unicode.hpp"

#include <random>

#include "tests/support/messages.hpp"

namespace zeroset::test {
namespace {

template <class Unit>
std::string bytes_of(std::basic_string_view<Unit> text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i) {
            bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i));
        }
    }
    return bytes;
}

TEST(Decoding, EveryUnicodeFormWithAndWithoutItsMark) {
    const std::string expected = "a = \"Süß €😀\"\nb\nc\n";
    const std::u16string_view utf16 = u"\uFEFFa = \"Süß €😀\"\r\nb\rc\n";
    const std::u32string_view utf32 = U"\uFEFFa = \"Süß €😀\"\r\nb\rc\n";
    for (const bool big_endian : {false, true}) {
        for (const int start : {0, 1}) {
            EXPECT_EQ(decode_text(bytes_of(utf16.substr(start), big_endian), ""), expected);
            EXPECT_EQ(decode_text(bytes_of(utf32.substr(start), big_endian), ""), expected);
        }
    }
    EXPECT_EQ(decode_text(expected, ""), expected);
    EXPECT_EQ(decode_text("\xEF\xBB\xBF" + expected + "\x1A", ""), expected);
    EXPECT_EQ(decode_text("", ""), "");
}

// Formulas and short titles give a detector of languages nothing to go by, or mislead it.
TEST(Decoding, ShortTextsInUtf8AndWindows1252) {
    const std::vector<std::pair<std::string, std::string>> pieces{
        {"x²", "x\xB2"},
        {"y³", "y\xB3"},
        {" – ", " \x96 "},
        {"2·z", "2\xB7z"},
        {" €", " \x80"},
        {"ße",
         "\xDF"
         "e"},
        {"café", "caf\xE9"},
        {"lächen",
         "l\xE4"
         "chen"},
        {" + 1", " + 1"},
        {"\n", "\n"},
        {" the surface and the point of the ", " the surface and the point of the "}};
    std::mt19937 random(3);
    for (int trial = 0; trial < 500; ++trial) {
        std::string utf8;
        std::string windows;
        for (unsigned count = 1 + random() % 8; count > 0; --count) {
            const auto& piece = pieces[random() % pieces.size()];
            utf8 += piece.first;
            windows += piece.second;
        }
        ASSERT_EQ(decode_text(utf8, ""), utf8);
        ASSERT_EQ(decode_text(windows, ""), utf8);
    }
}

TEST(Decoding, WhatIsNotTextIsRefused) {
    using namespace std::string_literals;
    for (const std::string& bytes : {"GIF89a\0\0\1"s, "\xFF\xFEx\0\0\xD8y\0"s, "\xFF\xFEx\0y"s}) {
        EXPECT_THAT(refusal([&] { decode_text(bytes, "a"); }), StartsWith("a: this is neither text"));
    }
}

TEST(Characters, AreReadAsTheyWereWritten) {
    for (const char32_t code : {U'x', U'²', U'€', U'😀'}) {
        const std::string text = "é" + to_utf8(code);
        EXPECT_EQ(character_at(text, 2).code, code);
        EXPECT_EQ(character_at(text, 2).length, text.size() - 2);
        EXPECT_EQ(character_count(text), 2U);
        EXPECT_TRUE(is_utf8(text));
    }
    EXPECT_EQ(to_utf8(std::u16string{0xD83D, u'x'}), "\uFFFDx");
}

TEST(Characters, AStrayByteStandsAlone) {
    for (const char* bytes : {"\xB2", "\xE2\x82", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_EQ(character_at(bytes, 0).code, 0U);
        EXPECT_EQ(character_at(bytes, 0).length, 1U);
        EXPECT_FALSE(is_utf8(bytes));
    }
}

}  // namespace
}  // namespace zeroset::test
