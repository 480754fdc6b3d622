#include "app/base/child_process.hpp"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <memory>
#include <system_error>

#include "app/base/cancelled.hpp"

namespace zeroset {
namespace {

void check(int error, const std::string& program) {
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + program);
}

pid_t spawn(std::vector<std::string> command, int input, int output) {
    const std::string& program = command.front();
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    check(posix_spawn_file_actions_init(&actions), program);
    const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> release(
        &actions, posix_spawn_file_actions_destroy);
    check(posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO), program);
    check(posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO), program);
    check(posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO), program);
    pid_t id = 0;
    check(posix_spawnp(&id, program.c_str(), &actions, nullptr, arguments.data(), environ), program);
    return id;
}

}  // namespace

ChildProcess::Descriptor::~Descriptor() {
    if (number >= 0) close(number);
}

ChildProcess::ChildProcess(std::vector<std::string> command, const std::stop_token& stop)
    : name_(command.front()), stop_(stop) {
    // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
    std::array<int, 2> ends{};
    check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno, name_);
    Descriptor far_end;
    input_.number = ends[0];
    far_end.number = ends[1];
    messages_.number = memfd_create("messages", MFD_CLOEXEC);
    check(messages_.number >= 0 ? 0 : errno, name_);
    id_ = spawn(std::move(command), far_end.number, messages_.number);
    killer_.emplace(stop_, [id = id_] { kill(id, SIGKILL); });
}

ChildProcess::~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGKILL);
    reap();
}

void ChildProcess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(input_.number, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes = bytes.subspan(sent);
        } else if (errno != EINTR) {
            finish();
            fail();
        }
    }
}

void ChildProcess::finish() {
    shutdown(input_.number, SHUT_WR);  // Fails only if the program has gone, which reap() finds out.
    if (!reap()) fail();
}

// Whether the program ended well. Its id stays reserved until `killer_` can no longer use it.
bool ChildProcess::reap() {
    siginfo_t ending{};
    while (waitid(P_PID, id_, &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
    killer_.reset();
    const bool reaped = waitpid(id_, nullptr, 0) == id_;
    id_ = 0;
    return reaped && ending.si_code == CLD_EXITED && ending.si_status == 0;
}

void ChildProcess::fail() const {
    if (stop_.stop_requested()) throw Cancelled{};
    std::string said(1000, '\0');
    const ssize_t length = pread(messages_.number, said.data(), said.size(), 0);
    said.resize(length > 0 ? length : 0);
    while (said.ends_with('\n')) said.pop_back();
    throw std::runtime_error(name_ + " failed" + (said.empty() ? "" : ": " + said));
}

}  // namespace zeroset
