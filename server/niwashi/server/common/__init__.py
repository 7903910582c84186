"""What the services and the settings share. It is plain Python, for the command line to use too."""
