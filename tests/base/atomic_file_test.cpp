#include "app/base/atomic_file.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/files.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {
namespace {

TEST(AtomicFile, AppearsOnlyWhenCommitted) {
    const TemporaryFolder folder;
    const std::string path = folder.write("a.toml", "old");
    {
        AtomicFile file(path);
        file.write("new");
        file.finish();
        EXPECT_EQ(read_file(path), "old");
        EXPECT_EQ(read_file(file.temporary_path()), "new");
    }
    EXPECT_THAT(folder.names(), ElementsAre("a.toml"));
    write_file_atomically(path, "new");
    EXPECT_EQ(read_file(path), "new");
    EXPECT_THAT(folder.names(), ElementsAre("a.toml"));
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
    const TemporaryFolder folder;
    const std::string path = folder.write("a.toml", "old");
    ASSERT_EQ(chmod(path.c_str(), 0640), 0);
    ASSERT_EQ(symlink("a.toml", (folder / "link").c_str()), 0);
    write_file_atomically(folder / "link", "new");
    EXPECT_EQ(read_file(path), "new");
    struct stat status {};
    ASSERT_EQ(stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 0777U, 0640U);
}

TEST(AtomicFile, AFullDiskLeavesTheOldFile) {
    const TemporaryFolder folder;
    const std::string path = folder.write("a.toml", "old");
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
    int failures = 0;
    for (const std::size_t size : {200, 200'000}) {  // Within the stream's buffer, and past it.
        try {
            write_file_atomically(path, std::string(size, 'x'));
        } catch (const std::runtime_error&) {
            ++failures;
        }
    }
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(failures, 2);
    EXPECT_EQ(read_file(path), "old");
    EXPECT_THAT(folder.names(), ElementsAre("a.toml"));
    EXPECT_THROW(AtomicFile(folder / "missing/a.toml"), std::runtime_error);
    EXPECT_THROW(AtomicFile(folder.path()), std::runtime_error);
}

}  // namespace
}  // namespace zeroset::test
