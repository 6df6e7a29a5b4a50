# This test stands between the solvers and the allocator, to refuse them memory.

$(BUILD)/tests/unit/solvers/no_memory_test: \
    CORE_LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=aligned_alloc
