#include <bits/stdc++.h>
using namespace std;

[[noreturn]] void wrong(const string &why) {
    cerr << why << '\n';
    exit(1);
}

// Accepts an output by ending, or rejects it with `wrong("why")`.
int main(int, char **argv) {
    ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    // Replace these two lines.
    cerr << "this program is not written yet\n";
    return 78;
}
