/* The reference solver: a simple search that the fast solver is tested against. */
#pragma once

#include <puzzledb/tour.h>

#include "base/stop.h"

/* The board must be valid. Takes up to 576 bytes for each subset of the knights. */
pz_status pz_tour_reference(const pz_tour_board *board, const pz_stop *stop, pz_tour_path *path,
                            pz_error *error);
