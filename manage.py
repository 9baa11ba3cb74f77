#!/usr/bin/env python
from spadesite.cli import main

if __name__ == "__main__":
    main()
