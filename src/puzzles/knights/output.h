/* A knights result as text and pictures: members of pz_puzzle and pz_list_support. */
#ifndef PZ_PUZZLES_KNIGHTS_OUTPUT_H
#define PZ_PUZZLES_KNIGHTS_OUTPUT_H

#include "puzzles/puzzle.h"

/* The first line of the judge's answer, without its end. */
void pz_knights_heading(const pz_case *key, pz_buffer *text);

pz_status pz_knights_measure(const pz_record *record, const pz_output_options *page, double *boards,
                             double *bytes, pz_error *error);
pz_status pz_knights_write_answer(const pz_record *record, const pz_output_options *page,
                                  pz_error *error);
pz_status pz_knights_draw(const pz_record *record, const pz_output_options *page, pz_error *error);
pz_status pz_knights_paint(const pz_record *record, const pz_output_options *page,
                           pz_canvas *canvas, pz_error *error);

#endif
