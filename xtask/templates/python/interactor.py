import sys

def wrong(why):
    print(why, file=sys.stderr)
    sys.exit(1)

# Plays the judge's side: stdin is what the solution prints, and stdout is what it reads. Flush
# after each line. Accepts by ending, or rejects with `wrong("why")`.
def main():
    given = open(sys.argv[1]).read().split()
    # Replace these two lines.
    print("this program is not written yet", file=sys.stderr)
    sys.exit(78)

main()
