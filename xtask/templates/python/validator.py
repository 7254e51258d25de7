import sys

# Reads one input from stdin, and states each rule of the statement with `assert`.
def main():
    # Replace these two lines.
    print("this program is not written yet", file=sys.stderr)
    sys.exit(78)

main()
