# `make mpi` builds puzzledb-mpi. The flags are asked of Open MPI's compiler wrapper, so that CC
# still chooses the compiler; for another MPI, set MPI_INCLUDES and MPI_LIBS.

MPICC        ?= mpicc
MPI_INCLUDES ?= $(addprefix -isystem ,$(shell $(MPICC) --showme:incdirs 2>/dev/null))
MPI_LIBS     ?= $(shell $(MPICC) --showme:link 2>/dev/null)
MPI_OBJECTS  := $(call objects_of,$(MPI_SOURCES))

.PHONY: mpi need-mpi
mpi: all $(BUILD)/puzzledb-mpi

$(BUILD)/puzzledb-mpi: $(MPI_OBJECTS) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(MPI_LIBS) $(LIBS)

$(MPI_OBJECTS): LANGUAGE += $(MPI_INCLUDES)
$(MPI_OBJECTS): | need-mpi

need-mpi:
	@test -n "$(MPI_LIBS)" || { echo "puzzledb-mpi needs Open MPI (libopenmpi-dev and" \
	    "openmpi-bin); 'make deps mpi' installs it" >&2; exit 1; }
