#include <stdio.h>
#include <stdlib.h>

// Prints one input. Draw every choice from `rand`, so that a seed always gives the same input.
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    // Replace these two lines.
    fputs("this program is not written yet\n", stderr);
    return 78;
}
