/* MPI messages between ranks, sent and received without blocking, so that a rank that hangs holds
 * up no other, and awaited without spinning. One thread of a process uses this at a time. MPI ends
 * the whole job on any error, so nothing here fails. */
#pragma once

#include "sched/worker.h"

/* A message is its tag and a run of varints. Those about a slot start with its number. */
typedef enum {
    /* From rank 0. */
    PZ_MPI_START,       /* how many threads to run */
    PZ_MPI_RUN,         /* an assignment */
    PZ_MPI_FREE_TABLES, /* of a slot */
    PZ_MPI_STOP,        /* a slot's unit */
    PZ_MPI_QUIT,

    /* To rank 0. */
    PZ_MPI_RESULT, /* of an assignment */
    PZ_MPI_HALT,   /* this rank caught a signal, with its number */
    PZ_MPI_EXITED, /* the answer to QUIT, and a rank's last message */
} pz_mpi_tag;

typedef struct {
    int rank;
    pz_mpi_tag tag;
    pz_bytes body; /* valid until the next message is received */
} pz_message;

/* Starts as {0}. */
typedef struct {
    struct pz_transfer *outgoing, *incoming; /* unfinished; the incoming are oldest first */
    pz_buffer inbox;
    double last_traffic;
} pz_channel;

/* Takes the contents of `body`, and leaves it empty. */
void pz_channel_send(pz_channel *channel, int rank, pz_mpi_tag tag, pz_buffer *body);
void pz_channel_send_number(pz_channel *channel, int rank, pz_mpi_tag tag, uint64_t number);

/* False if nothing has come. */
bool pz_channel_receive(pz_channel *channel, pz_message *message);

/* How long to sleep before looking again: the longer it has been quiet, the longer. */
double pz_channel_backoff(const pz_channel *channel);

/* Waits until all that was sent has gone. */
void pz_channel_close(pz_channel *channel);

/* A message that is too short can only come from a different program, and ends the job. */
uint64_t pz_message_number(pz_message *message);

/* The subject goes only with a slot's first unit of a job. The receiver keeps it in `subject`, and
 * ends the job if it lacks that version of the job's kind. */
typedef const pz_job_kind *pz_kind_finder(const char *name);
void pz_pack_assignment(pz_buffer *body, const pz_assignment *assignment, bool with_job);
void pz_unpack_assignment(pz_message *message, pz_kind_finder *find, pz_assignment *assignment,
                          pz_buffer *subject);

void pz_pack_result(pz_buffer *body, const pz_assignment *assignment);
void pz_unpack_result(pz_message *message, pz_assignment *assignment);

/* Says why on stderr, and ends every rank, with this exit status. */
_Noreturn void pz_mpi_abort(int status, const char *reason);
