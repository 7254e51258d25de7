import sys

# {{title}}
# {{url}}

def main():
    {{input}}
    pass

main()
