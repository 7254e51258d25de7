import random
import sys

# Prints one input. Draw every choice from `random`, so that a seed always gives the same input.
def main():
    random.seed(int(sys.argv[1]))
    # Replace these two lines.
    print("this program is not written yet", file=sys.stderr)
    sys.exit(78)

main()
