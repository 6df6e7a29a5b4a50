#include "sched/machine.h"

#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"

enum { MAX_CPUS = 8192 };

/* A fifth of a small limit would not hold the program, the database's cache and unsaved results. */
static const double USABLE_MEMORY = 0.8, RESERVED_BYTES = 96 << 20, LEAST_USABLE_MEMORY = 0.25;
static const double STACKS_SHARE = 0.125; /* of a limited address space */

static double room_at_start = INFINITY;

/* The number at `position`, from 0, in a control file. "max", -1 and no file all mean no limit. */
static double read_limit(const char *folder, const char *name, size_t position) {
    PZ_AUTO_FREE char *path = pz_xasprintf("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char line[128];
    char *at = fgets(line, sizeof line, file);
    fclose(file);
    double value = 0;
    for (size_t i = 0; at && i <= position; i++)
        value = strtod(at, &at);
    return value > 0 ? value : INFINITY;
}

static double cpus_of(double quota, double period) {
    return isfinite(period) ? quota / period : INFINITY;
}

static void apply_limits(pz_cgroup_limits *limits, const char *folder) {
    const double cpus_v2 =
        cpus_of(read_limit(folder, "cpu.max", 0), read_limit(folder, "cpu.max", 1));
    const double cpus_v1 = cpus_of(read_limit(folder, "cpu.cfs_quota_us", 0),
                                   read_limit(folder, "cpu.cfs_period_us", 0));
    limits->cpus = fmin(limits->cpus, fmin(cpus_v2, cpus_v1));
    /* Past memory.high a process is not killed, but slowed almost to a halt. */
    static const char *const files[] = {"memory.max", "memory.high", "memory.limit_in_bytes"};
    for (size_t i = 0; i < PZ_COUNT_OF(files); i++)
        limits->memory = fmin(limits->memory, read_limit(folder, files[i], 0));
}

/* A line is "id:controllers:/path", with no controllers in version 2. Inside a container the path
 * may not exist, and the limits are then found at the top. */
static void read_hierarchy(pz_cgroup_limits *limits, char *line, const char *mount) {
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    char *group = strsep(&line, "\n");
    if (!group || (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "memory")))
        return;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        PZ_AUTO_FREE char *folder = pz_xasprintf("%s/%s%s", mount, controllers, group);
        apply_limits(limits, folder);
    }
}

pz_cgroup_limits pz_cgroup_read(const char *membership, const char *mount) {
    pz_cgroup_limits limits = {INFINITY, INFINITY};
    FILE *file = fopen(membership, "re");
    if (!file)
        return limits;
    char line[4096];
    while (fgets(line, sizeof line, file))
        read_hierarchy(&limits, line, mount);
    fclose(file);
    return limits;
}

static pz_cgroup_limits own_limits(void) {
    return pz_cgroup_read("/proc/self/cgroup", "/sys/fs/cgroup");
}

/* `position` is that of the pages in use in /proc/self/statm. */
static double room_under(const struct rlimit *limit, size_t position) {
    if (limit->rlim_cur == RLIM_INFINITY)
        return INFINITY;
    const double used = read_limit("/proc/self", "statm", position) * (double)sysconf(_SC_PAGESIZE);
    return fmax(0, (double)limit->rlim_cur - (isfinite(used) ? used : 0));
}

static void measure_address_space(void) {
    enum { ALL_PAGES = 0, DATA_PAGES = 5 };
    struct rlimit all, data;
    if (getrlimit(RLIMIT_AS, &all) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return;
    room_at_start = fmin(room_under(&all, ALL_PAGES), room_under(&data, DATA_PAGES));
#ifdef M_ARENA_MAX /* otherwise glibc reserves 64 MiB of addresses for each thread's heap */
    if (all.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

/* What `ulimit -v` and `ulimit -d` leave. It is measured once, since the first call comes before
 * the threads and the tables that it is to pay for. */
static double address_space(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure_address_space);
    return room_at_start;
}

static double stack_size(void) {
    pthread_attr_t defaults;
    size_t size = 0;
    pthread_attr_init(&defaults);
    pthread_attr_getstacksize(&defaults, &size);
    pthread_attr_destroy(&defaults);
    return (double)size;
}

uint32_t pz_machine_cpus(void) {
    cpu_set_t mask[MAX_CPUS / CPU_SETSIZE];
    const double allowed = sched_getaffinity(0, sizeof mask, mask) == 0
                               ? (double)CPU_COUNT_S(sizeof mask, mask)
                               : (double)sysconf(_SC_NPROCESSORS_ONLN);
    const double stacks = floor(STACKS_SHARE * address_space() / stack_size());
    return (uint32_t)fmax(1, fmin(fmin(allowed, stacks), ceil(own_limits().cpus)));
}

static double room_for_data(void) {
    return fmax(0, address_space() - pz_machine_cpus() * stack_size());
}

uint64_t pz_usable_memory(double limit) {
    return (uint64_t)fmax(fmin(USABLE_MEMORY * limit, limit - RESERVED_BYTES),
                          LEAST_USABLE_MEMORY * limit);
}

uint64_t pz_machine_memory(void) {
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return pz_usable_memory(fmin(fmin(installed, room_for_data()), own_limits().memory));
}

const char *pz_machine_limit_below(uint64_t memory) {
    if ((double)memory > room_for_data())
        return "the ulimit";
    return (double)memory > own_limits().memory ? "the cgroup's memory limit" : NULL;
}
