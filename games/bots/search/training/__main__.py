from games.bots.search.training import main

if __name__ == "__main__":
    main()
