#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct _FcConfig;
struct _FcPattern;

// The system's fonts, through fontconfig, for the typesetter and for the viewer's panels.
namespace zeroset {

class InstalledFont {
public:
    explicit InstalledFont(_FcPattern* pattern);

    std::string path() const;
    int index() const;  // Within a collection. Above 0xFFFF for an instance of a variable font.
    std::string family() const;
    std::string format() const;  // Such as "TrueType".
    bool is_of_family(const std::string& name) const;
    bool is_slanted() const;
    bool covers(std::u32string_view characters) const;

private:
    std::shared_ptr<_FcPattern> pattern_;
};

class InstalledFonts {
public:
    InstalledFonts();  // Reads the system's list of them.

    // All that have outlines, the nearest first. `name` is in fontconfig's syntax, as "Inter,serif:italic".
    std::vector<InstalledFont> nearest_to(const std::string& name) const;

private:
    std::shared_ptr<_FcConfig> config_;
};

std::string escaped_family(std::string_view family);  // For such a name.
bool is_generic_family(std::string_view family);      // Such as "serif".

}  // namespace zeroset
