#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// Reads one input from stdin, and states each rule of the statement with `assert`.
int main(void) {
    // Replace these two lines.
    fputs("this program is not written yet\n", stderr);
    return 78;
}
