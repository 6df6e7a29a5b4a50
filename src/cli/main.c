#include "cli/command.h"

int main(int argc, char **argv) {
    return pz_main(argc, argv, NULL);
}
