/* The judge's input: the number of boards, then for each its eight rows and an empty line.
 *
 * A row as the judge writes it is parsed as one 64-bit word. Any other is normalised a character at
 * a time, which also finds the column of an error. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/quantity.h"
#include "puzzles/scan.h"
#include "puzzles/tour/board_text.h"
#include "puzzles/tour/path_text.h"
#include "puzzles/tour/tour.h"
#include "solvers/tour/board.h"

#define SQUARE_LETTERS "QBNP.qbnp"
#define ELLIPSIS "\u2026"

typedef struct {
    pz_lines *lines;
    pz_line line;
    uint64_t announced;
    uint64_t position;    /* of the board being read, from 1 */
    uint64_t rows_in_run; /* since the last empty line */
    pz_tour_pieces pieces;
} reader;

/* Whether a line is nearly a row: about eight characters besides spaces, most of them squares. */
static bool detect_row(const char *line) {
    size_t squares = 0, others = 0;
    for (; *line && *line != '\n'; line = pz_skip_character(line)) {
        if (strchr(SQUARE_LETTERS, *line))
            squares++;
        else if (!pz_is_blank(*line))
            others++;
    }
    return squares >= 5 && squares <= 12 && others <= 2;
}

static bool opens_with_number(const char *line) {
    line += strspn(line, " \t+-");
    const size_t digits = strspn(line, PZ_DIGITS);
    return digits > 0 && (line[digits] == '\n' || line[digits] == '\0');
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + strspn(text, "\n");
}

/* A number alone is left to the queens, and a statement that quotes a board opens with prose. */
int32_t pz_tour_detect(const char *preview) {
    preview += strspn(preview, "\n");
    const bool headed = opens_with_number(preview);
    if (!headed && !detect_row(preview))
        return 0;
    preview = next_line(preview);
    const bool opens_with_squares = strspn(preview, SQUARE_LETTERS) >= 2;
    uint32_t rows = 0;
    for (uint32_t line = 0; *preview && line < 7; line++, preview = next_line(preview))
        rows += detect_row(preview);
    if (headed)
        return rows > 0 ? 2 : opens_with_squares;
    return rows >= 6 ? 2 : rows > 0;
}

static pz_status read_heading(reader *in, pz_error *error) {
    PZ_TRY(pz_lines_next_filled(in->lines, &in->line, error));
    const char *text = in->line.text;
    if (!text)
        return PZ_FAIL_AT(in->lines, 0, error, "the file is empty; expected the number of boards");
    if (detect_row(text))
        return PZ_FAIL_AT(
            in->lines, 1, error,
            "found a row of a board; expected the number of boards on a line above it");
    const char *digits = pz_skip(text, PZ_BLANKS), *end = pz_scan_number(digits, &in->announced);
    if (end == digits || *end)
        return PZ_FAIL_AT(in->lines, pz_column_of(text, end), error,
                          "found '%s'; expected the number of boards, in digits alone",
                          pz_quote(text, "").text);
    if (in->announced == 0)
        return PZ_FAIL_AT(in->lines, pz_column_of(text, digits), error,
                          "announces 0 boards; expected at least 1");
    if (in->announced > PZ_MAX_CASES)
        return PZ_FAIL_AT(in->lines, pz_column_of(text, digits), error,
                          "announces %s boards; the limit is %s cases, so split the file",
                          pz_quote(digits, "").text, pz_format_count(PZ_MAX_CASES).text);
    if (in->line.number > 1)
        pz_lines_forgive(in->lines, "an empty line before the number of boards");
    if (text[0] < '1')
        pz_lines_forgive(in->lines, "a space or zero before the number of boards");
    return PZ_OK;
}

static pz_status refuse_character(const reader *in, const char *at, size_t column,
                                  pz_error *error) {
    const char *hint = "";
    if (strncmp(at, ELLIPSIS, strlen(ELLIPSIS)) == 0)
        hint = " (an editor has joined three dots into one character)";
    else if (*at == 'K' || *at == 'k')
        hint = " (a knight is N)";
    return PZ_FAIL_AT(in->lines, column, error,
                      "found '%.*s' in board %" PRIu64 "; expected Q, B, N, P or '.'%s",
                      (int)(pz_skip_character(at) - at), at, in->position, hint);
}

/* The line's eight squares as the judge would write them, and the column of each. */
static pz_status normalise_row(const reader *in, char row[8], size_t columns[8], pz_error *error) {
    size_t squares = 0, column = 1;
    for (const char *at = in->line.text; *at; at = pz_skip_character(at), column++) {
        if (pz_is_blank(*at)) {
            pz_lines_forgive(in->lines, "a space within a row");
            continue;
        }
        if (!strchr(SQUARE_LETTERS, *at))
            return refuse_character(in, at, column, error);
        if (squares == 8)
            return PZ_FAIL_AT(in->lines, column, error,
                              "a row of board %" PRIu64 " has more than 8 squares", in->position);
        if (islower((unsigned char)*at))
            pz_lines_forgive(in->lines, "a lower-case piece");
        columns[squares] = column;
        row[squares++] = (char)toupper((unsigned char)*at);
    }
    if (squares < 8)
        return PZ_FAIL_AT(in->lines, column, error, "a row of board %" PRIu64 " has %s; expected 8",
                          in->position, pz_format_amount(squares, "square").text);
    return PZ_OK;
}

/* Refuses the piece of this rank that is one more than `max`, if there is one. */
static pz_status limit_piece(const reader *in, pz_squares pieces, uint32_t max, const char *name,
                             uint32_t rank, pz_error *error) {
    if (pz_square_count(pieces) <= max)
        return PZ_OK;
    pz_squares in_row = pieces & PZ_RANK_1 << rank;
    for (uint32_t count = pz_square_count(pieces & ~in_row); count < max; count++)
        pz_take_square(&in_row);
    const uint32_t square = pz_first_square(in_row);
    char row[8];
    size_t columns[8];
    PZ_TRY(normalise_row(in, row, columns, error));
    if (max == 1)
        return PZ_FAIL_AT(in->lines, columns[square / 8], error,
                          "board %" PRIu64 " has a second %s, on %s; expected exactly one",
                          in->position, name, pz_name_square(square).text);
    return PZ_PAST_LIMIT_AT(in->lines, columns[square / 8], error,
                            "board %" PRIu64 " has %" PRIu32
                            " %ss with the one on %s; the limit is %" PRIu32,
                            in->position, max + 1, name, pz_name_square(square).text, max);
}

static bool is_several(pz_squares squares) {
    return squares & (squares - 1);
}

static pz_status take_row(reader *in, uint32_t rank, pz_error *error) {
    pz_tour_pieces *pieces = &in->pieces;
    if (in->line.length != 8 || !pz_tour_pieces_add_row(pieces, rank, in->line.text)) {
        char row[8];
        size_t columns[8];
        PZ_TRY(normalise_row(in, row, columns, error));
        pz_tour_pieces_add_row(pieces, rank, row);
    }
    in->rows_in_run++;
    if (is_several(pieces->queens))
        return limit_piece(in, pieces->queens, 1, "queen", rank, error);
    if (is_several(pieces->bishops))
        return limit_piece(in, pieces->bishops, 1, "bishop", rank, error);
    return limit_piece(in, pieces->knights, PZ_TOUR_MOST_KNIGHTS, "knight", rank, error);
}

/* Moves on to the next line that is not empty. The judge has `usual` empty lines before it.
 * After the last board there may be none: setters' tools often strip it. */
static pz_status skip_gap(reader *in, uint64_t usual, pz_error *error) {
    for (uint64_t gap = 0;; gap++) {
        PZ_TRY(pz_lines_next(in->lines, &in->line, error));
        if (!in->line.text || in->line.length > 0) {
            if (gap < usual && in->line.text)
                pz_lines_forgive(in->lines, "no empty line after a board");
            return PZ_OK;
        }
        in->rows_in_run = 0;
        if (gap == usual)
            pz_lines_forgive(in->lines, "an extra empty line");
    }
}

static pz_status refuse_early_end(const reader *in, uint32_t rows, pz_error *error) {
    if (!in->line.text && rows == 0)
        return PZ_FAIL_AT(in->lines, 0, error,
                          "the file ends after %s, but its first line announces %s; it was cut "
                          "short, or that number is wrong",
                          pz_format_amount(in->position - 1, "board").text,
                          pz_format_count(in->announced).text);
    if (!in->line.text)
        return PZ_FAIL_AT(in->lines, 0, error,
                          "the file ends after %s of board %" PRIu64 "; expected 8 rows",
                          pz_format_amount(rows, "row").text, in->position);
    if (in->rows_in_run > rows)
        return PZ_FAIL_AT(in->lines, 0, error,
                          "found an empty line after %s; expected 8 rows to a board",
                          pz_format_amount(in->rows_in_run, "row").text);
    return PZ_FAIL_AT(in->lines, 0, error,
                      "found an empty line after %s of board %" PRIu64 "; expected 8 rows",
                      pz_format_amount(rows, "row").text, in->position);
}

/* Starts on the board's first line. */
static pz_status read_board(reader *in, pz_tour_board *board, pz_error *error) {
    in->pieces = (pz_tour_pieces){0};
    for (uint32_t rows = 0; rows < 8; rows++) {
        if (rows > 0)
            PZ_TRY(pz_lines_next(in->lines, &in->line, error));
        if (!in->line.text || in->line.length == 0)
            return refuse_early_end(in, rows, error);
        PZ_TRY(take_row(in, 7 - rows, error));
    }
    if (pz_tour_pieces_to_board(&in->pieces, board))
        return PZ_OK;
    return PZ_FAIL_AT(in->lines, 0, error,
                      "board %" PRIu64 ", which ends here, has no %s; expected exactly one",
                      in->position, in->pieces.queens ? "bishop (B)" : "queen (Q)");
}

static pz_status refuse_excess(const reader *in, pz_error *error) {
    const pz_short_text announced = pz_format_amount(in->announced, "board");
    if (detect_row(in->line.text))
        return PZ_FAIL_AT(in->lines, 1, error,
                          "found more rows after the %s that the first line announces; correct "
                          "that number, or remove them",
                          announced.text);
    return PZ_FAIL_AT(in->lines, 1, error,
                      "found '%s' after the last board; expected the end of the file",
                      pz_quote(in->line.text, "").text);
}

pz_status pz_tour_read(pz_lines *lines, pz_case_sink *sink, pz_error *error) {
    reader in = {.lines = lines};
    PZ_TRY(read_heading(&in, error));
    PZ_TRY(skip_gap(&in, 0, error));
    for (in.position = 1; in.position <= in.announced; in.position++) {
        pz_tour_board board;
        PZ_TRY(read_board(&in, &board, error));
        const pz_case key = pz_tour_case(board);
        PZ_TRY(sink->take(sink, &key, PZ_WANT_FIRST, error));
        PZ_TRY(skip_gap(&in, 1, error));
    }
    return in.line.text ? refuse_excess(&in, error) : PZ_OK;
}

void pz_tour_write_heading(uint64_t count, FILE *out) {
    fprintf(out, "%" PRIu64 "\n", count);
}

void pz_tour_write_case(const pz_case *key, FILE *out) {
    char text[PZ_TOUR_TEXT_SIZE + 1];
    const pz_tour_board board = pz_tour_board_of(key);
    pz_tour_board_to_text(&board, text);
    for (size_t end = 8; end < PZ_TOUR_TEXT_SIZE; end += 9)
        text[end] = '\n';
    text[PZ_TOUR_TEXT_SIZE] = '\n';
    fwrite(text, 1, sizeof text, out);
}
