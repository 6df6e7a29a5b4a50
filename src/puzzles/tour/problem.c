/* The tour puzzle as a contest problem. The texts are in package/. */
#include "puzzles/tour/tour.h"

PZ_EMBED_PROBLEM(tour);

const pz_problem pz_tour_problem = {
    .title = "The Queen's Tour",
    .statement = pz_tour_statement_text,
    .sample = pz_tour_sample_text,
    .validator = pz_tour_validator_text,
    .solution = pz_tour_solution_text,
    .for_azerbaijani = (const pz_text_edit[]){{"Scenario", "Ssenari"}, {0}},
};
