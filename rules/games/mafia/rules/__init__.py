"""Setting up, voting, the night, deaths and the ending."""
