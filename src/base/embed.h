/* Embedding a file of the source tree in the program. */
#pragma once

/* Defines the string `name`. The Makefile must list `path` as a prerequisite of the object. */
#define PZ_EMBED(name, path)                                                                       \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char(name)[] __attribute__((visibility("hidden")))
