#!/usr/bin/env python3
from vangnet.cli import main

if __name__ == "__main__":
    main()
