"""How sheets, dice, cards, questions and turns behave."""
