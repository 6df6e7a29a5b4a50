/* How every puzzledb function reports failure: it returns a status and fills in a message. */
#ifndef PUZZLEDB_ERROR_H
#define PUZZLEDB_ERROR_H

#ifdef __cplusplus
#define PZ_API extern "C" __attribute__((visibility("default")))
#else
#define PZ_API __attribute__((visibility("default")))
#endif

/* The library returns PZ_OK, PZ_BAD_INPUT or PZ_FAILED. The program uses them all, and the values
 * up to PZ_FAILED are its exit statuses. */
typedef enum {
    PZ_OK = 0,
    PZ_DISAGREES = 1, /* an answer is wrong */
    PZ_BAD_INPUT = 2, /* the question is malformed or past a limit */
    PZ_NOT_READY = 3, /* the result is not there yet */
    PZ_FAILED = 4,    /* memory, storage or the system failed */
    PZ_STOPPED = 5,   /* the caller asked for the work to end early */
} pz_status;

/* Written only when a function does not return PZ_OK. The caller owns it, and may pass NULL for no
 * message. The wording is for people, and may change. */
typedef struct {
    char message[1024];
} pz_error;

#endif
