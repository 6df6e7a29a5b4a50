# `make mpi` builds puzzledb-mpi. The flags are asked of Open MPI's compiler wrapper, so that CC
# still chooses the compiler; for another MPI, set MPI_INCLUDES and MPI_LIBS.

MPICC        ?= mpicc
MPI_INCLUDES ?= $(addprefix -isystem ,$(shell $(MPICC) --showme:incdirs 2>/dev/null))
MPI_LIBS     ?= $(shell $(MPICC) --showme:link 2>/dev/null)
MPI_OBJECTS  := $(call objects_of,$(MPI_SOURCES))

.PHONY: mpi need-mpi
mpi: all $(BUILD)/puzzledb-mpi

# `make mpi test` tests the MPI program too, also under -j.
test-cli: $(filter mpi,$(MAKECMDGOALS))

$(BUILD)/puzzledb-mpi: $(MPI_OBJECTS) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(MPI_LIBS) $(LIBS)

$(MPI_OBJECTS): LANGUAGE += $(MPI_INCLUDES)
$(MPI_OBJECTS): | need-mpi

need-mpi:
	@test -n "$(MPI_LIBS)" || { echo "puzzledb-mpi needs Open MPI (libopenmpi-dev and" \
	    "openmpi-bin); 'make deps mpi' installs it" >&2; exit 1; }

# `make bench-mpi` measures how fast rank 0 hands out units, on this machine's loopback.
MPIRUN ?= mpirun --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 \
          --mca mpi_yield_when_idle 0 --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo

.PHONY: bench-mpi
bench-mpi: $(BUILD)/tests/mpi-rate
	@for transport in vader tcp; do \
	    printf '%s: ' $$transport; $(MPIRUN) --mca btl self,$$transport -np 3 $< || exit; done

$(BUILD)/tests/mpi-rate: $(call objects_of,tests/bench/mpi_rate.c) \
                         $(filter-out %/main.o,$(MPI_OBJECTS)) $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(MPI_LIBS) $(LIBS)
