#include <stdio.h>
#include <stdlib.h>

FILE *input;

_Noreturn void wrong(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

// Plays the judge's side: stdin is what the solution prints, and stdout is what it reads. Flush
// after each line. Accepts by ending, or rejects with `wrong("why")`.
int main(int argc, char **argv) {
    input = fopen(argv[1], "r");
    // Replace these two lines.
    fputs("this program is not written yet\n", stderr);
    return 78;
}
