/* puzzledb-mpi: `crunch`, with the ranks of an MPI job as its workers. */
#include "cli/cmd_crunch.h"
#include "crunch/signals.h"
#include "puzzles/puzzle.h"
#include "sched/mpi/pool.h"
#include "sched/mpi/rank.h"

static pz_ranks *ranks; /* on rank 0 */

static pz_status run(pz_invocation *invocation, pz_error *error) {
    pz_process each = {.threads = 1};
    PZ_TRY(pz_invocation_process(invocation, &each, error));
    return pz_invocation_crunch(invocation, pz_ranks_pool(ranks, each.threads, each.memory), error);
}

static pz_command mpi_command(void) {
    static const pz_example examples[] = {
        {"puzzledb-mpi --until 07:00", "under mpirun or srun, with one thread a rank"},
        {"puzzledb-mpi -j 32 --memory 200G", "with one rank a host"},
        {0},
    };
    pz_command command = pz_crunch_command;
    command.name = "puzzledb-mpi";
    command.is_program = true;
    command.description =
        "Start it with mpirun or srun. It is 'puzzledb crunch' with more workers: rank 0 alone "
        "opens the database, hands out units and also computes, so no shared file system is "
        "needed. A rank runs one thread unless -j says more, and the ranks of a host share its "
        "--memory. A run that is killed can be resumed with MPI or without.";
    command.examples = examples;
    command.run = run;
    return command;
}

int main(int argc, char **argv) {
    pz_signals_watch();
    ranks = pz_ranks_join(&argc, &argv);
    int status = 0;
    if (ranks) {
        const pz_command command = mpi_command();
        status = pz_main(argc, argv, &command);
    } else {
        pz_rank_run(pz_job_kind_named, pz_signals_caught);
    }
    pz_ranks_leave(ranks, status);
    return status;
}
