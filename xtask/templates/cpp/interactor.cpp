#include <bits/stdc++.h>
using namespace std;

[[noreturn]] void wrong(const string &why) {
    cerr << why << '\n';
    exit(1);
}

// Plays the judge's side: stdin is what the solution prints, and stdout is what it reads. Flush
// after each line. Accepts by ending, or rejects with `wrong("why")`.
int main(int, char **argv) {
    ifstream input(argv[1]);
    // Replace these two lines.
    cerr << "this program is not written yet\n";
    return 78;
}
