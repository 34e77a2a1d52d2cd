"""The workings of `bk.tournament`: who enters, who meets whom, the bots' processes, the ratings."""
