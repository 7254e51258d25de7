import sys

def wrong(why):
    print(why, file=sys.stderr)
    sys.exit(1)

# Accepts an output by ending, or rejects it with `wrong("why")`.
def main():
    given, output, answer = (open(path, errors="replace").read().split() for path in sys.argv[1:4])
    # Replace these two lines.
    print("this program is not written yet", file=sys.stderr)
    sys.exit(78)

main()
