#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <thread>

#include "app/base/cancelled.hpp"
#include "app/viewer/core/builder.hpp"
#include "app/viewer/core/document.hpp"
#include "app/viewer/core/gallery.hpp"
#include "app/viewer/core/soft_wrap.hpp"
#include "app/viewer/core/typing.hpp"
#include "tests/support/files.hpp"

namespace zeroset::viewer {
namespace {

Document titled(const std::string& title) {
    Document document;
    document.scene.title = title;
    return document;
}

TEST(History, UndoesWhatWasNotYetRecordedAndRedoesIt) {
    Document document = titled("a");
    History history{document};
    EXPECT_FALSE(history.can_undo(document));
    document.scene.title = "b";
    history.undo(document);
    EXPECT_EQ(document.scene.title, "a");
    history.redo(document);
    EXPECT_EQ(document.scene.title, "b");
    EXPECT_FALSE(history.can_redo(document));
}

TEST(History, AnEditEndsRedoing) {
    Document document = titled("a");
    History history{document};
    document.scene.title = "b";
    history.undo(document);
    document.scene.title = "c";
    history.redo(document);
    EXPECT_EQ(document.scene.title, "c");
}

TEST(History, ForgetsTheOldestSteps) {
    Document document = titled("0");
    History history{document};
    for (std::size_t i = 1; i <= History::most_steps + 5; ++i) {
        document.scene.title = std::to_string(i);
        history.record(document);
    }
    while (history.can_undo(document)) history.undo(document);
    EXPECT_EQ(document.scene.title, "5");
}

TEST(Document, TurningIsAChangeOnlyToAFile) {
    Document document;
    document.origin->saved = document.scene;
    document.scene.camera.position.x += 1;
    EXPECT_FALSE(has_unsaved_changes(document));
    document.origin->path = "/a.toml";
    EXPECT_TRUE(has_unsaved_changes(document));
}

TEST(Document, CurvesFollowTheirSurfaces) {
    Scene scene;
    for (int i = 0; i < 3; ++i) {
        add_surface(scene, "z");
        scene.curves.push_back({.surface = i, .equation = {std::to_string(i)}});
    }
    remove_surface(scene, 1);
    ASSERT_EQ(scene.curves.size(), 2U);
    EXPECT_EQ(scene.curves[1].equation.text, "2");
    EXPECT_EQ(scene.curves[1].surface, 1);
}

TEST(Document, TheDrawnSceneKeepsTheGeometrysSurfacesAndTheNewestColours) {
    Scene built;
    add_surface(built, "z");
    Scene edited = built;
    edited.surfaces[0].equation.text = "z +";
    edited.surfaces[0].opacity = 0.5;
    EXPECT_EQ(with_formulas_of(edited, built).surfaces[0].equation.text, "z");
    EXPECT_EQ(with_formulas_of(edited, built).surfaces[0].opacity, 0.5);
    add_surface(edited, "x");
    EXPECT_EQ(with_formulas_of(edited, built).surfaces.size(), 1U);
}

TEST(Typeset, RaisesExponentsOnly) { EXPECT_EQ(typeset("2*x^10 - y^2*3"), "2·x¹⁰ − y²·3"); }

TEST(SoftWrap, BreaksBeforeSignsAndKeepsTheUsersOwnLines) {
    EXPECT_EQ(soft_wrapped("x^2 + y^2 + z^2 - 1", 12), "x^2 + y^2\n+ z^2 - 1");
    EXPECT_EQ(soft_wrapped("x\n+ y + z", 7), "x\n+ y + z");
    EXPECT_EQ(soft_wrapped("x*y*z*x*y*z - 1", 4), "x*y*z*x*y*z\n- 1");
}

TEST(SoftWrap, AnEditOfTheWrappedTextIsTheSameEditOfTheText) {
    std::mt19937 random{3};
    std::string text = "x^2 + y^2 + z^2 - 1";
    for (int round = 0; round < 3000; ++round) {
        std::string field = soft_wrapped(text, 1 + static_cast<int>(random() % 12));
        const std::size_t at = random() % (text.size() + 1);
        ASSERT_EQ(with_edit(text, field, at), text);
        const bool erase = text.size() > 40 || random() % 3 == 0;
        const std::string typed = erase ? "" : std::string(1, "x +\n"[random() % 4]);
        const std::string expected = std::string{text}.replace(at, erase ? 2 : 0, typed);
        text = with_edit(text, field.replace(at, erase ? 2 : 0, typed), at + typed.size());
        ASSERT_EQ(text, expected);
    }
}

TEST(Keypad, EditsWholeCharactersAtTheCursor) {
    const std::vector<std::string> keys{"x", "φ", "²", "𝑧"};
    std::mt19937 random{5};
    std::string text;
    std::size_t cursor = std::string::npos;
    std::vector<std::string> before;  // The characters on either side of the cursor, nearest last.
    std::vector<std::string> after;
    const auto hand_over = [](std::vector<std::string>& from, std::vector<std::string>& to) {
        if (from.empty()) return;
        to.push_back(from.back());
        from.pop_back();
    };
    for (int round = 0; round < 500; ++round) {
        const auto action = random() % 5;
        if (action < 2) {
            before.push_back(keys[random() % keys.size()]);
            type_at(text, cursor, before.back());
        } else if (action == 2) {
            if (!before.empty()) before.pop_back();
            delete_before(text, cursor);
        } else {
            action == 3 ? hand_over(before, after) : hand_over(after, before);
            cursor = moved_cursor(text, cursor, action == 3 ? -1 : 1);
        }
        const std::string left = std::accumulate(before.begin(), before.end(), std::string{});
        ASSERT_EQ(text, std::accumulate(after.rbegin(), after.rend(), left));
        ASSERT_EQ(cursor, left.size());
    }
}

TEST(Gallery, ListsGroupsInOrderAndSkipsWhatIsBroken) {
    const test::TemporaryFolder folder;
    for (const char* group : {"a-b", "records"}) make_folders(folder / group);
    folder.write("a-b/plane.toml", "[[surface]]\nequation = 'z'");
    folder.write("a-b/broken.toml", "[[surface");
    folder.write("records/cone.toml", "title = '100% ## cone'\n[[surface]]\nequation = 'x*y - z^2'");
    std::vector<std::string> names;
    for (const GalleryEntry& entry : list_gallery(folder.path())) names.push_back(entry.group + ": " + entry.title);
    EXPECT_THAT(names, testing::ElementsAre("Records: 100% ## cone", "A b: plane"));
}

TEST(Worker, DeliversOnThePollingThreadAndPassesOnErrors) {
    Worker worker{{}};
    std::thread::id delivered_on;
    worker.start([&](const std::stop_token&) { return [&] { delivered_on = std::this_thread::get_id(); }; });
    EXPECT_EQ(worker.poll(60), Worker::Outcome::delivered);
    EXPECT_EQ(delivered_on, std::this_thread::get_id());
    worker.start([](const std::stop_token&) -> Worker::Delivery { throw InputError{"bad"}; });
    EXPECT_THROW(worker.poll(60), InputError);
    EXPECT_FALSE(worker.busy());
}

TEST(Worker, CancelsOnlyTheRunningJob) {
    Worker worker{{}};
    worker.start([](const std::stop_token& stop) -> Worker::Delivery {
        while (!stop.stop_requested()) std::this_thread::yield();
        throw Cancelled{};
    });
    EXPECT_EQ(worker.poll(), Worker::Outcome::none);
    worker.cancel();
    EXPECT_EQ(worker.poll(60), Worker::Outcome::cancelled);
    worker.start(
        [](const std::stop_token& stop) { return [stopped = stop.stop_requested()] { EXPECT_FALSE(stopped); }; });
    EXPECT_EQ(worker.poll(60), Worker::Outcome::delivered);
}

}  // namespace
}  // namespace zeroset::viewer
