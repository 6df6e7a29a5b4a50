/* The reference solvers as a program, for `make bench` to time and to compare answers with.
 *
 *     reference queens N       the count
 *     reference tour FILE      the judge's answer
 *     reference counts M N     the count for every K
 *     reference lists M N K    the judge's answer */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "input/input.h"
#include "solvers/knights/count/reference.h"
#include "solvers/knights/list/reference.h"

static uint32_t number(const char *text) {
    return (uint32_t)strtoul(text, NULL, 10);
}

static pz_status count_queens(uint32_t n, pz_error *error) {
    pz_record record = {.key = {.puzzle = &pz_queens_puzzle, .n = n}, .wants = PZ_WANT_COUNT};
    PZ_TRY(pz_queens_puzzle.reference(&record.key, record.wants, NULL, &record.result, error));
    if (!record.result.solutions)
        return PZ_FAIL(error, PZ_BAD_INPUT, "that N is beyond the reference solver");
    puts(record.result.solutions);
    pz_result_free(&record.result);
    return PZ_OK;
}

static pz_status solve_tours(const char *path, pz_error *error) {
    pz_stream *stream = NULL;
    pz_lines *lines = NULL;
    pz_records records = pz_records_empty();
    pz_status status;
    PZ_TRY_OUT(pz_stream_open(path, &stream, error));
    PZ_TRY_OUT(pz_lines_open(stream, &lines, error));
    PZ_TRY_OUT(pz_tour_puzzle.read(lines, &records.sink, error));
    for (size_t i = 0; i < records.count; i++) {
        pz_record *record = &records.items[i];
        const pz_output_options page = {.out = stdout, .position = i + 1};
        PZ_TRY_OUT(
            pz_tour_puzzle.reference(&record->key, record->wants, NULL, &record->result, error));
        PZ_TRY_OUT(pz_tour_puzzle.write_answer(record, &page, error));
    }
out:
    pz_records_free(&records);
    pz_lines_close(lines);
    pz_stream_close(stream);
    return status;
}

static pz_status count_knights(uint32_t m, uint32_t n, pz_error *error) {
    const uint32_t most = (uint32_t)pz_knights_maximum(m, n);
    mpz_t *counts = pz_xcalloc(most + 1, sizeof *counts);
    for (uint32_t k = 0; k <= most; k++)
        mpz_init(counts[k]);
    const pz_status status = pz_reference_counts(pz_shape_of(m, n), most, NULL, counts, error);
    for (uint32_t k = 0; k <= most; k++) {
        gmp_printf("%Zd\n", counts[k]);
        mpz_clear(counts[k]);
    }
    free(counts);
    return status;
}

typedef struct {
    uint32_t m, n, k;
    char *text;
} listing;

static void mark(const listing *list, int64_t row, int64_t col, char letter) {
    if (row >= 0 && row < list->m && col >= 0 && col < list->n)
        list->text[1 + row * (2 * list->n + 1) + 2 * col] = letter;
}

/* Draws each board from scratch. */
static bool print_board(void *context, const uint32_t *knights) {
    const listing *list = context;
    char *end = list->text;
    *end++ = '\n';
    for (uint32_t row = 0; row < list->m; row++, *end++ = '\n')
        for (uint32_t col = 0; col < list->n; col++)
            end = mempcpy(end, "_\t", 2);
    for (uint32_t i = 0; i < list->k; i++) {
        assert(list->n > 0); /* or no knight would fit */
        const int64_t row = knights[i] / list->n, col = knights[i] % list->n;
        mark(list, row, col, 'K');
        for (int64_t sign = 0; sign < 4; sign++) {
            const int64_t down = sign & 1 ? 1 : -1, right = sign & 2 ? 1 : -1;
            mark(list, row + down, col + 2 * right, 'A');
            mark(list, row + 2 * down, col + right, 'A');
        }
    }
    return fwrite(list->text, (size_t)(end - list->text), 1, stdout) == 1;
}

static pz_status list_knights(uint32_t m, uint32_t n, uint32_t k) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    listing list = {m, n, k, pz_xcalloc(1 + m * (2 * n + 1), 1)};
    uint32_t *knights = pz_xcalloc(k, sizeof *knights);
    printf("The ways in which %" PRIu32 " knights can be placed in %" PRIu32 "x%" PRIu32
           " chessboard are :\n",
           k, m, n);
    pz_knights_reference_list(m, n, k, knights, print_board, &list);
    free(knights);
    free(list.text);
    return PZ_OK;
}

static pz_status run(int argc, char **argv, pz_error *error) {
    if (argc == 3 && strcmp(argv[1], "queens") == 0)
        return count_queens(number(argv[2]), error);
    if (argc == 3 && strcmp(argv[1], "tour") == 0)
        return solve_tours(argv[2], error);
    if (argc == 4 && strcmp(argv[1], "counts") == 0)
        return count_knights(number(argv[2]), number(argv[3]), error);
    if (argc == 5 && strcmp(argv[1], "lists") == 0)
        return list_knights(number(argv[2]), number(argv[3]), number(argv[4]));
    return PZ_FAIL(error, PZ_BAD_INPUT, "usage: queens N | tour FILE | counts M N | lists M N K");
}

int main(int argc, char **argv) {
    pz_error error;
    const pz_status status = run(argc, argv, &error);
    if (status != PZ_OK)
        fprintf(stderr, "reference: %s\n", error.message);
    return (int)status;
}
