/* A set of squares has a byte for each file, and a row of text has one too. So a row is read or
 * written as one word, whose bytes' lowest bits, shifted by the rank, are its squares. */
#include "puzzles/tour/board_text.h"

#include <endian.h>
#include <string.h>

static const uint64_t EACH_FILE = 0x0101010101010101;

/* The value to add to a row of dots so that it shows `letter` where `squares` has a piece. */
static uint64_t letter_offsets(uint64_t squares, uint32_t rank, char letter) {
    return (squares >> rank & EACH_FILE) * (uint64_t)(letter - '.');
}

void pz_tour_board_to_text(const pz_tour_board *board, char text[PZ_TOUR_TEXT_SIZE]) {
    const uint64_t queen = UINT64_C(1) << board->queen, bishop = UINT64_C(1) << board->bishop;
    for (uint32_t rank = 8; rank-- > 0; text += 9) {
        const uint64_t row = htole64(
            EACH_FILE * '.' + letter_offsets(queen, rank, 'Q') + letter_offsets(bishop, rank, 'B') +
            letter_offsets(board->knights, rank, 'N') + letter_offsets(board->pawns, rank, 'P'));
        memcpy(text, &row, sizeof row);
        text[8] = rank > 0 ? '/' : '\0';
    }
}

/* The lowest bit of each byte that is `letter`. */
static uint64_t files_with(uint64_t row, char letter) {
    const uint64_t differing = row ^ (EACH_FILE * (uint64_t)letter), low_bits = EACH_FILE * 0x7f;
    return ~(((differing & low_bits) + low_bits) | differing) >> 7 & EACH_FILE;
}

bool pz_tour_pieces_add_row(pz_tour_pieces *pieces, uint32_t rank, const char *row) {
    uint64_t word;
    memcpy(&word, row, sizeof word);
    word = le64toh(word);
    const uint64_t queens = files_with(word, 'Q'), bishops = files_with(word, 'B');
    const uint64_t knights = files_with(word, 'N'), pawns = files_with(word, 'P');
    if ((queens | bishops | knights | pawns | files_with(word, '.')) != EACH_FILE)
        return false;
    pieces->queens |= queens << rank;
    pieces->bishops |= bishops << rank;
    pieces->knights |= knights << rank;
    pieces->pawns |= pawns << rank;
    return true;
}

static bool is_single(uint64_t squares) {
    return squares && !(squares & (squares - 1));
}

bool pz_tour_pieces_to_board(const pz_tour_pieces *pieces, pz_tour_board *board) {
    if (!is_single(pieces->queens) || !is_single(pieces->bishops) ||
        __builtin_popcountll(pieces->knights) > PZ_TOUR_MOST_KNIGHTS)
        return false;
    *board = (pz_tour_board){
        .knights = pieces->knights,
        .pawns = pieces->pawns,
        .queen = (uint8_t)__builtin_ctzll(pieces->queens),
        .bishop = (uint8_t)__builtin_ctzll(pieces->bishops),
    };
    return true;
}

bool pz_tour_board_from_text(const char *text, pz_tour_board *board) {
    if (strnlen(text, PZ_TOUR_TEXT_SIZE) != PZ_TOUR_TEXT_SIZE - 1)
        return false;
    pz_tour_pieces pieces = {0};
    for (uint32_t rank = 8; rank-- > 0; text += 9)
        if (!pz_tour_pieces_add_row(&pieces, rank, text) || (rank > 0 && text[8] != '/'))
            return false;
    return pz_tour_pieces_to_board(&pieces, board);
}
