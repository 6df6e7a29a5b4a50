#include "unit/unit.h"

#include <ftw.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sched/machine.h"

static char folder[] = P_tmpdir "/puzzledb-test-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_one(const char *path, const struct stat *file, int type, struct FTW *place) {
    (void)file, (void)type, (void)place;
    return remove(path);
}

static int remove_folder(void **state) {
    (void)state;
    return nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *path, const char *text) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char *parent = strndup(path, (size_t)(slash - path));
        mkdir(parent, S_IRWXU);
        free(parent);
    }
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void assert_limits(const char *membership, const char *mount, double cpus, double memory) {
    put("membership", membership);
    const pz_cgroup_limits limits = pz_cgroup_read("membership", mount);
    assert_true(limits.cpus == cpus);
    assert_true(limits.memory == memory);
}

static void the_tightest_ancestor_counts(void **state) {
    (void)state;
    put("two/slurm/memory.max", "1000\n");
    put("two/slurm/cpu.max", "max 100000\n");
    put("two/slurm/job/memory.max", "max\n");
    put("two/slurm/job/cpu.max", "250000 100000\n");
    put("two/slurm/job/step/memory.max", "5000\n");
    assert_limits("0::/slurm/job/step\n", "two", 2.5, 1000);
    assert_limits("0::/slurm\n", "two", INFINITY, 1000);
    put("two/slurm/job/memory.high", "600\n");
    put("two/slurm/job/step/memory.high", "max\n");
    assert_limits("0::/slurm/job/step\n", "two", 2.5, 600);
    assert_limits("0::/\n", "two", INFINITY, INFINITY);
    assert_limits("nonsense\n", "two", INFINITY, INFINITY);
}

static void a_container_on_version_one(void **state) {
    (void)state;
    const char *membership = "5:pids:/x\n4:memory:/docker/x\n3:cpu,cpuacct:/docker/x\n";
    put("one/memory/memory.limit_in_bytes", "4096\n");
    put("one/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("one/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    assert_limits(membership, "one", INFINITY, 4096);
    put("one/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    assert_limits(membership, "one", 0.5, 4096);
}

static void the_affinity_mask_counts(void **state) {
    (void)state;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(pz_machine_cpus(), 1);
}

static void a_small_limit_leaves_room_for_the_program(void **state) {
    (void)state;
    assert_int_equal(pz_usable_memory(1000 << 20), 800 << 20);
    assert_int_equal(pz_usable_memory(256 << 20), 160 << 20);
    assert_int_equal(pz_usable_memory(64 << 20), 16 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_ancestor_counts),
        cmocka_unit_test(a_container_on_version_one),
        cmocka_unit_test(a_small_limit_leaves_room_for_the_program),
        cmocka_unit_test(the_affinity_mask_counts),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
