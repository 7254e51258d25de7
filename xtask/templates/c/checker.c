#include <stdio.h>
#include <stdlib.h>

FILE *input, *output, *answer;

_Noreturn void wrong(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

// Accepts an output by ending, or rejects it with `wrong("why")`.
int main(int argc, char **argv) {
    input = fopen(argv[1], "r");
    output = fopen(argv[2], "r");
    answer = fopen(argv[3], "r");
    // Replace these two lines.
    fputs("this program is not written yet\n", stderr);
    return 78;
}
