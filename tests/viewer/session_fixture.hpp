#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <thread>

#include "app/viewer/core/session.hpp"
#include "tests/support/files.hpp"

namespace zeroset::viewer {

inline constexpr const char* ball_file = "# My ball.\n[[surface]]\nequation = 'x^2 + y^2 + z^2 - 1'\n";

struct MemoryCanvas final : Canvas {
    std::vector<std::uint32_t> lent;
    std::vector<std::uint32_t> shown;
    bool on_loan = false;
    std::vector<std::string> gpu_failures;

    Target lend(Size size) override {
        on_loan = true;
        lent.resize(static_cast<std::size_t>(size.width) * size.height);
        return {.pixels = lent.data()};
    }
    void take_back(bool show) override {
        on_loan = false;
        if (show) shown = lent;
    }
    void forget_gpu(const BackendInfo& cpu) override {
        EXPECT_FALSE(on_loan || cpu.cuda);
        gpu_failures.push_back(cpu.fallback_reason);
    }
};

// The whole viewer without its window, with folders of its own.
class SessionTest : public testing::TestWithParam<BackendChoice> {
protected:
    void SetUp() override {
        renderer = std::make_unique<Renderer>(GetParam());
        if (GetParam() != BackendChoice::cpu && !renderer->info().cuda) GTEST_SKIP() << "no GPU";
    }

    void start(const ViewerOptions& options) {
        if (session) session->close();
        session.reset();
        const Settings settings = load_settings();
        session =
            std::make_unique<Session>(options, open_first(options, settings), settings, *renderer, canvas, Wake{});
        settle();
    }
    void start_with(const char* formula) { start({.scene_path = "", .formula = formula}); }

    template <class Condition>
    void run_until(const Condition& condition) {
        const double deadline = clock_seconds() + 120;
        do {
            ASSERT_LT(clock_seconds(), deadline);
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
            session->update(situation);
        } while (!condition());
    }
    void settle() {
        run_until([this] { return !session->busy() && !session->singularities.busy() && !session->scout.busy(); });
    }
    void type(const char* formula) {
        set_equation(session->editor.document, 0, formula);
        settle();
    }

    std::string formula() const { return session->scene().surfaces.at(0).equation.text; }
    std::string notices() const {
        std::string all;
        for (const Notice& notice : session->notices.list()) all += notice.text + "\n";
        return all;
    }

    test::TemporaryFolder folder;
    test::ScopedEnvironment config{"XDG_CONFIG_HOME", folder / "config"};
    test::ScopedEnvironment state{"XDG_STATE_HOME", folder / "state"};
    test::ScopedEnvironment cache{"XDG_CACHE_HOME", folder / "cache"};
    test::ScopedEnvironment gallery{"ZEROSET_GALLERY", folder.path()};
    Situation situation{.picture = {48, 36}};
    MemoryCanvas canvas;
    std::unique_ptr<Renderer> renderer;
    std::unique_ptr<Session> session;
};

}  // namespace zeroset::viewer
