#include <stdio.h>
#include <stdlib.h>

// Answers by plain search, from stdin to stdout. To pass over an input that is too large for
// that, exit with 75.
int main(void) {
    // Replace these two lines.
    fputs("this program is not written yet\n", stderr);
    return 78;
}
