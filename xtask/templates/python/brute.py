import sys

# Answers by plain search, from stdin to stdout. To pass over an input that is too large for
# that, exit with 75.
def main():
    # Replace these two lines.
    print("this program is not written yet", file=sys.stderr)
    sys.exit(78)

main()
