import sys

# {{title}}
# {{url}}

def main():
    # Read the input here.
    pass

main()
