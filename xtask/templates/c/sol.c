// {{title}}
// {{url}}

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    {{input}}
}
