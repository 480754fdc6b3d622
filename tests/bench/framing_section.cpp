#include "app/api/framing.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {

void framing_section(const Bench& /*bench*/) {
    begin_table("Framing", "Choosing the clip region and the direction, on one CPU thread.",
                {"Surface", "Radius", "Milliseconds"});
    for (const std::string& name : exact::scene_names("speed")) {
        const exact::Subject subject = exact::Subject::from_file("speed/" + name + ".toml");
        LoadedScene open;
        const double ms = median_ms(5, [&] {
            open = {subject.scene};
            frame_what_is_open(open, subject.model(), Direction::choose);
        });
        print_row({"`" + name + "`", figure(open.scene.clip.radius), figure(ms)});
    }
}

}  // namespace zeroset::bench
