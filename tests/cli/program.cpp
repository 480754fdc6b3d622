#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace zeroset::test {
namespace {

bool redirect(int stream, const std::string& path, int flags) {
    const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
    return file >= 0 && dup2(file, stream) == stream;
}

[[noreturn]] void become_program(Words words, const Circumstances& circumstances, const std::string& folder,
                                 const TemporaryFolder& streams) {
    words.insert(words.begin(), circumstances.program);
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });
    const rlim_t most = circumstances.most_file_bytes;
    const rlimit file_size{most, most};
    const std::string output = circumstances.output_path.empty() ? streams / "out" : circumstances.output_path;
    if (circumstances.signal != 0) std::signal(circumstances.signal, SIG_DFL);  // A job in the background ignores some.
    alarm(120);
    if (chdir(folder.c_str()) == 0 && redirect(STDIN_FILENO, streams / "in", O_RDONLY) &&
        redirect(STDOUT_FILENO, output, O_WRONLY) && redirect(STDERR_FILENO, streams / "err", O_WRONLY) &&
        (most == 0 || setrlimit(RLIMIT_FSIZE, &file_size) == 0) && unsetenv("DISPLAY") == 0 &&
        unsetenv("WAYLAND_DISPLAY") == 0 && unsetenv("XDG_RUNTIME_DIR") == 0 && unsetenv("XDG_CONFIG_HOME") == 0 &&
        unsetenv("XDG_STATE_HOME") == 0 && setenv("HOME", streams.path().c_str(), 1) == 0) {
        execv(pointers[0], pointers.data());
    }
    _exit(127);
}

}  // namespace

Outcome CommandLine::run(const Words& words, const Circumstances& circumstances) const {
    const TemporaryFolder streams;
    streams.write("in", circumstances.input);
    streams.write("out", "");
    streams.write("err", "");
    const Words names_before = folder.names();
    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start the program");
    if (child == 0) become_program(words, circumstances, folder.path(), streams);

    if (circumstances.signal != 0) {
        for (int wait = 0; wait < 3000 && folder.names() == names_before; ++wait) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        EXPECT_EQ(kill(child, circumstances.signal), 0);
    }
    int status = 0;
    rusage usage{};
    EXPECT_EQ(wait4(child, &status, 0, &usage), child);
    const auto seconds = [](timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(streams / "out"),
            read_file(streams / "err"), seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss * 1024};
}

Outcome CommandLine::succeed(const Words& words, const Circumstances& circumstances) const {
    Outcome outcome = run(words, circumstances);
    EXPECT_EQ(outcome.status, 0) << ::testing::PrintToString(words) << '\n' << outcome.err;
    return outcome;
}

}  // namespace zeroset::test
