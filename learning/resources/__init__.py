"""What a centre adds for the thesis recipe, and the scaling test on its reference posts."""
